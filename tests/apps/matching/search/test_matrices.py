"""The sweep keeps each event's neighbours and the term matrix current."""

from datetime import date
from types import SimpleNamespace

import pytest

from pse_reporting.matching.text.related_terms import related_terms
from pse_reporting.scheduler.sweeping import sweep


@pytest.fixture
def swept(file):
    earlier = file("ST13", occurred_on=date(2020, 1, 1))
    later = file("ST13")
    file("ST14")
    file("ST19")
    sweep()
    sweep()
    return SimpleNamespace(earlier=earlier, later=later)


def test_an_event_is_seen_before_if_an_earlier_one_is_close(cast, swept, browser):
    assert [neighbour.other for neighbour in swept.later.neighbours.all()] == [swept.earlier]
    assert not swept.earlier.neighbours.exists()
    assert "Seen before" in browser(cast.officer).text("/events/")


def test_terms_in_use_are_related_to_those_near_them_in_the_tree(swept, term):
    related = related_terms([term("ST13")])
    assert {term("ST12"), term("ST14")} <= set(related)
    assert term("ST19") not in related
