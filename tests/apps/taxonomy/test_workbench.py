import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

import ontology
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.relatedness_training import update_relatedness
from pse_reporting.studies.models import Study
from pse_reporting.taxonomy import drafting
from pse_reporting.taxonomy.catalogue import catalogue, draft_catalogue
from pse_reporting.taxonomy.models import Crosswalk, Regrouping, Release
from pse_reporting.taxonomy.rolling_back import roll_back
from tests.apps.pages import go_ahead, press


def publish(admin):
    admin.post("/terms/releases/", {"do": f"publish:{admin.get('/terms/releases/').context['version']}"})


@pytest.fixture
def related():
    finish_readings()
    update_relatedness()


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


def test_a_split_keeps_old_events_under_the_old_term(term):
    drafting.split_term(curator=OPERATOR, term=term("ST13"), labels=["Over the rails", "While getting up"])
    drafting.publish_draft(curator=OPERATOR)
    offered = catalogue().graph["Safety target"].offered_children("ST13")
    assert term("ST13").retired and {each.label for each in offered} == {"Over the rails", "While getting up"}


def test_a_cycle_is_refused_with_its_path(term):
    with pytest.raises(ValidationError, match=r"ST12.*ST13|ST13.*ST12|Fall from bed"):
        drafting.edit_term(
            curator=OPERATOR, term=term("ST12"), edited=ontology.Term("ST12", "Patient falls", ("ST13",))
        )
    assert not drafting.has_draft()


def test_a_loaded_file_is_only_a_draft_which_no_one_else_can_pick_from(cast, browser):
    obo = b"format-version: 1.2\n\n[Term]\nid: X:1\nname: Zebra bite\n"
    admin = browser(cast.admin)
    admin.post("/terms/releases/load/", {"file": SimpleUploadedFile("x.obo", obo), "axis": "Zoo"})
    url = f"/picker/?name=parents&drafted=1&axis={draft_catalogue().axes['Zoo'].pk}"
    for client, sees in [(admin, True), (browser(cast.nurse), False)]:
        assert ("Zebra bite" in client.post(url, {"parents-find": "zeb"}).text) == sees
    press(admin, "Discard the draft", press(admin, "Discard the draft", admin.get("/terms/releases/")))
    assert "Zoo" not in draft_catalogue().axes


def test_a_proposal_gets_a_warning_of_near_duplicates_and_a_parent(cast, term, browser, related):
    browser(cast.nurse).post("/propose-a-term/", {"label": "Falls from beds", "axis": term("ST13").axis_id})
    admin = browser(cast.admin)
    url = (
        f"/terms/axes/{term('ST13').axis_id}/add/?proposal={admin.get('/terms/').context['proposals'][0].pk}"
    )
    warned = admin.post(url, {"label": "Falls from beds"})
    assert term("ST13") in warned.context["alike"] and term("ST12") in warned.context["likely_parents"]
    assert not drafting.has_draft()
    admin.post(url, {"label": "Falls from beds", "warned-of": "Falls from beds"})
    assert drafting.has_draft() and "has been added" in cast.nurse.notices.get().text


def test_crosswalks_are_edited_exported_and_used_by_import(cast, term, browser, pse):
    admin = browser(cast.admin)
    mapping = {
        "terms": term("ST13").pk,
        "match": "exactMatch",
        "system": ontology.crosswalks.AHRQ,
        "target": "Z9",
        "target_label": "Bedside tumble",
    }
    admin.post("/terms/crosswalks/edit/", mapping)
    sssom = admin.get("/terms/crosswalks/?download=1").text
    Crosswalk.objects.all().delete()
    pse("import_crosswalks", sssom)
    pse("import_reports", "id,narrative,Safety target\n1,Text,bedside tumble\n")
    assert "ST13" in (exported := pse("export_reports")) and "Bedside tumble" in exported


def test_a_study_of_term_pairs_from_start_to_results(cast, term, browser, related):
    officer = browser(cast.officer)
    form = {
        "title": "T",
        "kind": "similarity",
        "axis": term("ST13").axis_id,
        "count": 8,
        "practice": 2,
        "seconds": 4,
    }
    officer.post(
        "/research/term-pairs/", form | {"raters": f"{cast.nurse.username}, {cast.manager.username}"}
    )
    url = f"/research/{Study.objects.get().pk}/"
    for rater in (browser(cast.nurse), browser(cast.manager)):
        for n in range(10):
            pair = rater.get(url + "rate/?started=1").context["pair"]
            assert pair.practice == (n < 2)
            is_late = pair == Study.objects.get().pairs.filter(practice=False).first()
            rater.post(
                url + "rate/",
                {
                    "pair": pair.pk,
                    "value": round(1000 * pair.scores.get("default", 0)),
                    "latency": 4500 if is_late else 2000,
                },
            )
    found = go_ahead(officer, url, {"do": "close"}, follow=True).context["results"]
    assert (len(found.rated), found.incomplete, found.median_latency) == (7, 1, 2)
    assert [value for value, _ in found.iccs.values()] == pytest.approx([1] * 6)
    assert found.spearman["default"][0] > 0.95
    assert (
        officer.get(url + "ratings.csv").text.count("\n") == 17
        and "Spearman" in officer.get(url + "results.csv").text
    )
