"""Adding, moving and retiring terms on the curator's pages."""

from pse_reporting.taxonomy.drafting import publish_draft
from pse_reporting.taxonomy.models import Term


def test_a_term_is_added_edited_and_offered(cast, term, browser):
    admin, falls = browser(cast.admin), term("ST12")
    fields = {"label": "Fall from a trolley", "synonyms": "gurney", "hint": "Rails up?", "parents": falls.pk}
    admin.post(f"/terms/axes/{falls.axis_id}/add/", fields)
    added = Term.everything.get(draft__label="Fall from a trolley")
    admin.post(f"/terms/{added.pk}/", fields | {"hint": "Were the rails up?"})
    publish_draft(curator=cast.admin)
    added.refresh_from_db()
    picker = f"/picker/?name=terms&axis={falls.axis_id}&hints=1"
    assert "Fall from a trolley" in browser().post(picker, {"terms-find": "gurn"}).text
    assert "Were the rails up?" in browser().post(picker, {"terms-do": f"add:{added.pk}"}).text
    assert added.parents == ["ST12"]


def test_a_move_that_makes_a_loop_is_refused(cast, term, browser):
    page = (
        browser(cast.admin)
        .post(f"/terms/{term('ST12').pk}/", {"label": "Falls", "parents": term("ST13").pk})
        .text
    )
    assert "Falls → Fall from bed → Falls" in page
    assert term("ST12").parents == []


def test_a_move_changes_old_counts_only_with_a_notice(cast, term, file, browser):
    file("ST13")
    browser(cast.admin).post(
        f"/terms/{term('ST13').pk}/", {"label": "Fall from bed", "parents": term("ST88").pk}
    )
    publish_draft(curator=cast.admin)
    for code, count in [("ST12", "0 events"), ("ST88", "1 event")]:
        page = browser(cast.officer).text("/events/", terms=term(code).pk)
        assert count in page
        assert "“Fall from bed” moved under “Environment and facilities”" in page


def test_a_retired_term_stays_on_old_events_and_is_offered_no_more(cast, term, file, browser):
    event, admin, bed = file("ST13"), browser(cast.admin), term("ST13")
    assert "terms under this one first" in admin.post(f"/terms/{term('ST12').pk}/retire/").text
    admin.post(f"/terms/{bed.pk}/retire/")
    publish_draft(curator=cast.admin)
    assert "Fall from bed (retired)" in browser(cast.officer).text(f"/events/{event.pk}/")
    assert (
        "Fall from bed"
        not in browser().post(f"/picker/?name=terms&axis={bed.axis_id}", {"terms-find": "fall"}).text
    )
    admin.post(f"/terms/{bed.pk}/retire/", {"restore": "1"})
    publish_draft(curator=cast.admin)
    assert not term("ST13").retired
