from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.taxonomy.catalogue import catalogue, draft_catalogue
from pse_reporting.taxonomy.models import Regrouping, Release
from pse_reporting.taxonomy.rolling_back import roll_back
from tests.apps.pages import press


def publish(admin):
    admin.post("/terms/releases/", {"do": f"publish:{admin.get('/terms/releases/').context['version']}"})


def test_a_merge_waits_in_the_draft_is_announced_and_rolls_back(cast, file, term, browser):
    file("ST13"), file("ST13")
    admin, before = browser(cast.admin), dict(catalogue().graph["Safety target"].terms)
    admin.post(f"/terms/{term('ST13').pk}/retire/", {"replaced_by": term("ST14").pk})
    assert not term("ST13").retired
    changes = {each.term.code: each for each in admin.get("/terms/releases/").context["draft"].shown}
    assert changes["ST13"].events == 2 and "now counts as" in changes["ST13"].description
    publish(admin)
    assert catalogue().current(term("ST13").pk) == term("ST14") and Regrouping.objects.count() == 1
    roll_back(curator=OPERATOR, release=Release.objects.first())
    assert dict(catalogue().graph["Safety target"].terms) == before


def test_a_loaded_file_is_only_a_draft_which_no_one_else_can_pick_from(cast, browser):
    obo = b"format-version: 1.2\n\n[Term]\nid: X:1\nname: Zebra bite\n"
    admin = browser(cast.admin)
    admin.post("/terms/releases/load/", {"file": SimpleUploadedFile("x.obo", obo), "axis": "Zoo"})
    url = f"/picker/?name=parents&drafted=1&axis={draft_catalogue().axes['Zoo'].pk}"
    for client, sees in [(admin, True), (browser(cast.nurse), False)]:
        assert ("Zebra bite" in client.post(url, {"parents-find": "zeb"}).text) == sees
    press(admin, "Discard the draft", press(admin, "Discard the draft", admin.get("/terms/releases/")))
    assert "Zoo" not in draft_catalogue().axes
