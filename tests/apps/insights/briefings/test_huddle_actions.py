"""Which corrective actions a unit's huddle lists."""

import pytest

from pse_reporting.insights.briefings.huddles import huddle
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago, review_of


@pytest.fixture
def plan(cast, units, file, term):
    """Plans an action in a review of one event on each of these units."""

    def plan_across(*covered, **fields):
        events = [file(unit=unit) for unit in covered]
        return planned(cast, events[0], term, review=review_of(*events, lead=cast.officer), **fields)

    return plan_across


def actions_in(user, unit):
    return [briefed.action for briefed in huddle(user, unit).actions]


def test_a_review_that_also_covers_another_ward_gives_its_actions(plan, cast, units):
    overdue = plan(units.alder, units.birch, due_on=ago(30))
    assert actions_in(cast.manager, units.alder) == [overdue]


def test_an_action_that_names_the_unit_is_listed_wherever_its_events_were(plan, cast, units):
    action = plan(units.birch)
    action.units.set([units.alder, units.birch])
    assert actions_in(cast.manager, units.alder) == [action]


def test_actions_for_other_units_are_left_out(plan, cast, units):
    plan(units.birch)
    plan(units.alder).units.set([units.birch])
    assert actions_in(cast.manager, units.alder) == []


def test_the_managers_own_action_is_listed_whenever_it_is_due(plan, cast, units):
    own = plan(units.birch, owner=cast.manager, due_on=ago(-90))
    plan(units.alder, due_on=ago(-90))
    assert actions_in(cast.manager, units.alder) == [own]


def test_a_later_check_is_listed_until_it_is_made(plan, cast, units):
    owed = plan(units.alder, done_on=ago(200), check_on=ago(20))
    plan(units.alder, done_on=ago(200), check_on=ago(20), checked_on=ago(1))
    shown = huddle(cast.manager, units.alder)
    assert [briefed.action for briefed in shown.checks] == [owed]
    assert shown.actions == []


def test_an_action_that_the_manager_cannot_open_shows_only_its_title(plan, cast, units, browser, api):
    action = plan(units.alder, units.birch, title="Night rounds", measure="Falls on Birch")
    page = browser(cast.manager).text(f"/huddle/{units.alder.pk}/")
    assert "Night rounds" in page
    assert f"/actions/{action.pk}/" not in page
    answer = api(cast.manager).get(f"/api/v1/units/{units.alder.pk}/huddle/")
    assert answer.json()["actions"][0]["title"] == "Night rounds"
    assert "Falls on Birch" not in answer.text
