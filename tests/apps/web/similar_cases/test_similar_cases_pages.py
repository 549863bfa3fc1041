"""Similar cases on an event's page and on the search page."""

import pytest

from narrative.dictionary import starter_entries
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.tagging import retag_event
from pse_reporting.matching.models import Vote
from pse_reporting.taxonomy.dictionary import save_entries
from tests.apps.pages import press


@pytest.fixture
def ward(cast):
    """The cast, in a hospital that has the starter dictionary."""
    save_entries(curator=OPERATOR, entries=starter_entries())
    return cast


def test_a_match_is_explained_in_words_with_what_was_done(cast, file, publish, browser):
    publish("ST12", events=[file("ST14", "CF30", immediate_action="Sensor mat fitted")])
    file("ST19")
    query = file("ST13", "CF30")
    page = browser(cast.officer).text(f"/events/{query.pk}/")
    assert "Both come under “Patient falls”." in page
    assert "Both involve “Night”." in page
    assert "Sensor mat" in page
    assert "Low beds helped." in page


def test_sharing_only_a_ward_is_no_precedent(cast, file, browser):
    file("ST19", narrative="Insulin late")
    query = file("ST13")
    page = browser(cast.officer).text(f"/events/{query.pk}/")
    assert "No close precedent" in page
    assert "Insulin late" not in page


def solution_titled(title, solutions):
    start = solutions.index(title)
    return solutions[start:].partition("</details>")[0]


def test_common_solutions_name_the_cases_behind_them(cast, file, publish, term, browser):
    events = [file("ST13") for _ in range(3)]
    publish("ST13", events=events[:2])
    retag_event(user=cast.officer, event=events[0], add=[term("AP01")])

    page = browser(cast.officer).text("/search/", terms=term("ST13").pk)

    solutions = page.partition(">Common solutions<")[2]
    lesson = solution_titled("Low beds", solutions)
    kind_of_fix = solution_titled(term("AP01").label, solutions)
    assert [event.reference in lesson for event in events] == [True, True, False]
    assert [event.reference in kind_of_fix for event in events] == [True, False, False]
    assert term("ST13").solutions[0] in solutions


def test_a_search_by_words_names_the_words_in_common(ward, file, browser):
    file(narrative="The Alaris pump froze, Clexane late")
    file(narrative="A door jammed")
    assert "Both mention “alaris”" in browser(ward.officer).text("/search/", q="alaris")


def test_a_search_that_ends_before_it_starts_is_refused(cast, browser):
    page = browser(cast.officer).text("/search/", q="fall", since="2021-01-02", until="2021-01-01")
    assert "The last day must not be before the first." in page


def test_a_vote_without_javascript_returns_to_the_list(cast, file, browser):
    query = file("ST13")
    match = file("ST13")
    officer = browser(cast.officer)

    response = press(officer, "Not similar", officer.get(f"/events/{query.pk}/"))

    assert response.url == f"/events/{query.pk}/?#similar"
    assert Vote.objects.get(agrees=False).match == match
