"""Adding, moving and retiring terms on the curator's pages."""

import pytest

from ontology import AxisKind
from pse_reporting.taxonomy.catalogue import draft_catalogue
from pse_reporting.taxonomy.drafting import publish_draft
from pse_reporting.taxonomy.models import Term
from pse_reporting.web.taxonomy.terms import views


@pytest.fixture
def admin(cast, browser):
    return browser(cast.admin)


@pytest.fixture
def retired_bed(admin, cast, term, file):
    """Retires “Fall from bed”, and returns an event that has it."""
    event = file("ST13")
    admin.post(f"/terms/{term('ST13').pk}/retire/")
    publish_draft(curator=cast.admin)
    return event


def test_a_term_is_added_edited_and_offered(admin, cast, term, browser):
    falls = term("ST12")
    fields = {"label": "Fall from a trolley", "synonyms": "gurney", "hint": "Rails up?", "parents": falls.pk}
    admin.post(f"/terms/axes/{falls.axis_id}/add/", fields)
    added = Term.everything.get(draft__label="Fall from a trolley")
    admin.post(f"/terms/{added.pk}/", {**fields, "hint": "Were the rails up?"})
    publish_draft(curator=cast.admin)

    added.refresh_from_db()
    picker = f"/picker/?name=terms&axis={falls.axis_id}&hints=1"
    assert "Fall from a trolley" in browser().post(picker, {"terms-find": "gurn"}).text
    assert "Were the rails up?" in browser().post(picker, {"terms-do": f"add:{added.pk}"}).text
    assert added.parents == ["ST12"]


def test_a_move_that_makes_a_loop_is_refused(admin, term):
    page = admin.post(f"/terms/{term('ST12').pk}/", {"label": "Falls", "parents": term("ST13").pk})
    assert "Falls → Fall from bed → Falls" in page.text
    assert term("ST12").parents == []


@pytest.mark.parametrize(("code", "count"), [("ST12", "0 events"), ("ST88", "1 event")])
def test_a_move_changes_old_counts_only_with_a_notice(admin, cast, term, file, browser, code, count):
    file("ST13")
    admin.post(f"/terms/{term('ST13').pk}/", {"label": "Fall from bed", "parents": term("ST88").pk})
    publish_draft(curator=cast.admin)
    page = browser(cast.officer).text("/events/", terms=term(code).pk)
    assert count in page
    assert "“Fall from bed” moved under “Environment and facilities”" in page


def test_a_term_with_others_under_it_cannot_be_retired(admin, term):
    assert "terms under this one first" in admin.post(f"/terms/{term('ST12').pk}/retire/").text


def test_a_retired_term_stays_on_old_events(cast, browser, retired_bed):
    assert "Fall from bed (retired)" in browser(cast.officer).text(f"/events/{retired_bed.pk}/")


def test_a_retired_term_is_offered_no_more(term, browser, retired_bed):
    picker = f"/picker/?name=terms&axis={term('ST13').axis_id}"
    assert "Fall from bed" not in browser().post(picker, {"terms-find": "fall"}).text


def test_a_retired_term_can_be_offered_again(admin, cast, term, retired_bed):
    admin.post(f"/terms/{term('ST13').pk}/retire/", {"restore": "1"})
    publish_draft(curator=cast.admin)
    assert not term("ST13").retired


def test_an_axis_is_added_and_edited_in_the_draft(admin):
    admin.post("/terms/axes/new/", {"name": "Weather", "kind": AxisKind.REVIEW.value})
    axis = draft_catalogue().axes["Weather"]
    admin.post(f"/terms/axes/{axis.pk}/", {"kind": AxisKind.REVIEW.value, "question": "Was it icy?"})
    assert draft_catalogue().axes["Weather"].question == "Was it icy?"


def test_a_long_branch_says_that_there_are_more(admin, term, monkeypatch):
    monkeypatch.setattr(views, "MOST_TERMS_BROWSED", 1)
    page = admin.text(f"/terms/{term('ST12').pk}/branch/")
    assert "Fall from bed" in page
    assert "There are more" in page
