"""Changes wait in the draft until they are published, and a release can be rolled back."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.taxonomy.catalogue import catalogue, draft_catalogue
from pse_reporting.taxonomy.models import Regrouping, Release
from pse_reporting.taxonomy.rolling_back import roll_back
from tests.apps.pages import press


@pytest.fixture
def admin(cast, browser):
    return browser(cast.admin)


def publish(admin):
    version = admin.get("/terms/releases/").context["version"]
    admin.post("/terms/releases/", {"do": f"publish:{version}"})


def merge(admin, old, into):
    admin.post(f"/terms/{old.pk}/retire/", {"replaced_by": into.pk})


def load_zoo(admin):
    obo = b"format-version: 1.2\n\n[Term]\nid: X:1\nname: Zebra bite\n"
    admin.post("/terms/releases/load/", {"file": SimpleUploadedFile("x.obo", obo), "axis": "Zoo"})


def test_a_merge_waits_in_the_draft(admin, term):
    merge(admin, term("ST13"), into=term("ST14"))
    assert not term("ST13").retired


def test_the_draft_says_how_many_events_a_merge_affects(admin, term, file):
    file("ST13")
    file("ST13")
    merge(admin, term("ST13"), into=term("ST14"))
    shown = admin.get("/terms/releases/").context["draft"].shown
    changes = {change.term.code: change for change in shown}
    assert changes["ST13"].events == 2
    assert "now counts as" in changes["ST13"].description


def test_a_published_merge_takes_effect_and_is_noted(admin, term):
    merge(admin, term("ST13"), into=term("ST14"))
    publish(admin)
    assert catalogue().current(term("ST13").pk) == term("ST14")
    assert Regrouping.objects.count() == 1


def test_rolling_back_a_merge_restores_the_terms(admin, term):
    before = dict(catalogue().graph["Safety target"].terms)
    merge(admin, term("ST13"), into=term("ST14"))
    publish(admin)
    roll_back(curator=OPERATOR, release=Release.objects.first())
    assert dict(catalogue().graph["Safety target"].terms) == before


def test_only_a_curator_can_pick_from_a_loaded_file(admin, cast, browser):
    load_zoo(admin)
    axis = draft_catalogue().axes["Zoo"]
    picker = f"/picker/?name=parents&drafted=1&axis={axis.pk}"
    assert "Zebra bite" in admin.post(picker, {"parents-find": "zeb"}).text
    assert "Zebra bite" not in browser(cast.nurse).post(picker, {"parents-find": "zeb"}).text


def test_discarding_the_draft_removes_a_loaded_file(admin):
    load_zoo(admin)
    check_page = press(admin, "Discard the draft", admin.get("/terms/releases/"))
    press(admin, "Discard the draft", check_page)
    assert "Zoo" not in draft_catalogue().axes


def test_the_csv_download_starts_with_the_mark_that_excel_needs(admin):
    assert admin.get("/terms/releases/download/").text.startswith("\ufeffaxis,code")


def test_an_unknown_format_cannot_be_downloaded(admin):
    assert admin.get("/terms/releases/download/?format=pdf").status_code == 404
