"""Retagging and its Undo claim success only for what happened."""

import pytest

from pse_reporting.events.tagging import retag_event
from pse_reporting.insights.missing_terms.grouping import is_catch_all
from pse_reporting.insights.missing_terms.retagging import retag_group
from pse_reporting.insights.models import Retagging
from pse_reporting.taxonomy.models import Term
from tests.apps.pages import press


@pytest.fixture
def officer(browser, cast):
    return browser(cast.officer)


@pytest.fixture
def other(term):
    return next(each for each in Term.objects.filter(axis=term("ST13").axis) if is_catch_all(each))


@pytest.mark.parametrize("is_new_term", [False, True])
def test_a_second_retagging_of_the_same_events_is_refused(officer, file, term, other, is_new_term):
    address = f"/other/retag/?event={file(other.code).pk}"
    answers = {"terms": [], "label": "Zebra bite"} if is_new_term else {"terms": term("ST13").pk, "label": ""}
    tabs = [officer.get(address), officer.get(address)]
    press(officer, "Retag", tabs[0], **answers)
    assert "this term already" in press(officer, "Retag", tabs[1], **answers).text
    assert Retagging.objects.count() == 1


def test_undo_gives_other_back_to_an_event_that_had_the_term_all_along(officer, cast, file, term, other):
    event = file(other.code, "ST13")
    retagging = retag_group(officer=cast.officer, events=[event], term=term("ST13"))
    assert "Undone for 1 event." in officer.post("/other/", {"undo": retagging.pk}, follow=True).text
    assert {other.pk, term("ST13").pk} <= set(event.term_ids())


def test_undo_says_when_it_changed_nothing(officer, cast, file, term, other):
    event = file(other.code)
    retagging = retag_group(officer=cast.officer, events=[event], term=term("ST13"))
    retag_event(user=cast.officer, event=event, remove=[term("ST13")])
    assert "No event was changed back" in officer.post("/other/", {"undo": retagging.pk}, follow=True).text
