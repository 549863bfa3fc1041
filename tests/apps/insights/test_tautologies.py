"""The factor map leaves out links that say one thing twice."""

import pytest

from pse_reporting.insights.factors.decisions import judge_edge
from pse_reporting.insights.factors.map_training import update_factor_maps
from pse_reporting.insights.factors.tautologies import say_the_same
from pse_reporting.insights.models import Edge
from tests.apps.insights.archives import add_events

TIREDNESS_LINK = "Tiredness or missed breaks</a> <small>goes with"


@pytest.fixture
def tired_staff(units):
    for unit in (units.alder, units.birch):
        add_events(unit, [0] * 16, "ST86", "CF10")
        add_events(unit, [0] * 16, "ST13", "CF30")
    update_factor_maps()


def test_terms_for_one_thing_say_the_same(cast, term):
    pairs = [("CF10", "ST86"), ("CF12", "ST54"), ("CF26", "ST87"), ("CF24", "ST72"), ("CF22", "ST71")]
    for factor, target in pairs:
        assert say_the_same(term(factor), term(target))


def test_terms_that_only_share_a_word_do_not(cast, term):
    for factor, target in [("CF10", "ST73"), ("CF10", "ST05"), ("CF21", "ST88"), ("CF36", "ST13")]:
        assert not say_the_same(term(factor), term(target))


def factor_map(client):
    return " ".join(client.text("/factors/").split())


def test_a_tautology_is_left_out_and_no_broader_term_takes_its_place(tired_staff, cast, browser):
    page = factor_map(browser(cast.officer))
    assert "Night</a> <small>goes with" in page
    assert TIREDNESS_LINK not in page


def test_a_tautology_is_among_the_hidden_links_with_its_reason(tired_staff, cast, browser):
    assert "Says the same thing twice" in browser(cast.officer).text("/factors/", hidden="on")


def test_an_officer_can_confirm_a_link_that_was_taken_for_a_tautology(tired_staff, cast, term, browser):
    judge_edge(officer=cast.officer, edge=Edge.objects.get(target=term("ST86")), verdict=True)
    assert TIREDNESS_LINK in factor_map(browser(cast.officer))
