"""Which cases a list of similar cases holds."""

import pytest

from narrative.dictionary import starter_entries
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.matching.search.similar import Options, similar_to_event
from pse_reporting.taxonomy.dictionary import save_entries
from tests.apps.matching.helpers import found_by


@pytest.fixture
def ward(cast):
    """The cast, in a hospital that has the starter dictionary."""
    save_entries(curator=OPERATOR, entries=starter_entries())
    return cast


@pytest.fixture
def one_of_twenty_falls(file):
    falls = [file("ST13") for _ in range(20)]
    return falls[0]


def test_a_few_cases_from_below_the_top_are_shown(cast, one_of_twenty_falls):
    cases = similar_to_event(cast.officer, one_of_twenty_falls, Options())
    assert len({case.event for case in cases.ranked + cases.further_down}) == 13


def test_the_cases_from_below_the_top_stay_put(cast, one_of_twenty_falls):
    cases = similar_to_event(cast.officer, one_of_twenty_falls, Options())
    again = similar_to_event(cast.officer, one_of_twenty_falls, Options())
    assert again.further_down == cases.further_down


@pytest.mark.parametrize("words", ["alaris", "enoxaparin"])
def test_a_report_is_found_by_its_words_with_no_worker_and_no_model(ward, file, words):
    wanted = file(narrative="The Alaris pump froze, Clexane late")
    file(narrative="A door jammed")
    assert found_by(ward.officer, words) == [wanted]
