"""Terms are suggested from the first day, and are learned from only once they are confirmed."""

import re

import pytest

from narrative.dictionary import starter_entries
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Annotation, Event
from pse_reporting.matching.search.similar import Options, similar_to_event
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.loaded_models import stored_suggester
from pse_reporting.taxonomy.dictionary import save_entries
from tests.apps.matching.helpers import found_by, ranked


@pytest.fixture
def ward(cast):
    """The cast, in a hospital that has the starter dictionary."""
    save_entries(curator=OPERATOR, entries=starter_entries())
    return cast


def offered(client, text):
    hints = client.post("/report/hints/", {"narrative": text}).text
    return re.findall(r'class="offer".*?<strong>(.*?)<', hints, re.DOTALL)


def test_on_the_first_day_ward_writing_gets_tags_and_the_examples_stay_unseen(ward, with_model, browser):
    finish_readings()
    assert "Anticoagulants" in offered(browser(), "CLEXANE GIVEN TWICE TO PT")
    assert "Insulin" in offered(browser(), "novorapd missed at teatime")
    assert offered(browser(), "lovely weather") == []
    assert not Event.objects.exists()
    assert not found_by(ward.officer, "insulin missed")


def test_untagged_events_match_and_the_reason_says_what_was_only_suggested(ward, with_model, file, browser):
    past = file(narrative="Lady slipped on her way to the toilet during the night")
    file(narrative="Wrong strength of morphine dispensed by pharmacy")
    query = file("ST14", narrative="Pt found on the bathroom floor at 2am")
    finish_readings()

    precedents = similar_to_event(ward.officer, query, Options()).precedents
    assert [case.event for case in precedents] == [past]
    page = browser(ward.officer).text(f"/events/{query.pk}/")
    assert "Both involve “Fall going to the toilet” (only suggested for that one)" in page
    assert not ranked(ward.officer, query, terms_only=True)
    assert "1 event<" in browser(ward.officer).text("/events/", q="falls"), "a suggestion is not counted"


def test_officers_confirm_suggestions_and_only_then_are_they_learned(ward, file, browser, term):
    events = [file(narrative=f"Insulin dose {number} was missed") for number in range(2)]
    finish_readings()
    insulin = term("ST19")
    assert stored_suggester().examples == 0
    assert not Annotation.objects.filter(term=insulin).exists()

    officer = browser(ward.officer)
    accepted = [f"{event.pk}:{insulin.pk}" for event in events]
    assert all(value in officer.text("/events/suggested/") for value in accepted)
    assert accepted[0] in officer.text(f"/events/{events[0].pk}/")
    assert browser(ward.south_officer).post("/events/suggested/", {"accept": accepted}).status_code == 404

    officer.post("/events/suggested/", {"accept": accepted})
    finish_readings()
    assert stored_suggester().examples == 2
    assert "Every event has tags" in officer.text("/events/suggested/")
