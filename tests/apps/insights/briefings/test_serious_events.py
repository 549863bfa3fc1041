"""No serious event, and no overdue work, falls between two board packs."""

import pytest

from pse_reporting.events.models import Event
from pse_reporting.insights.briefings.board_pack import board_pack
from pse_reporting.insights.periods import Period
from pse_reporting.reviews.models import Upgrade
from pse_reporting.reviews.triage.updating import set_aside
from tests.apps.helpers import planned
from tests.apps.insights.archives import add_events
from tests.apps.reviews.steps import ago, change


@pytest.fixture
def pack(cast):
    return lambda since=90, until=0, officer=cast.officer: board_pack(officer, Period(ago(since), ago(until)))


def test_an_old_event_that_is_reported_in_the_period_is_listed_even_once_closed(pack, file):
    event = file(harm="severe", occurred_on=ago(300))
    Event.objects.update(status="closed")
    assert pack().serious_events == [event]
    assert pack().harmful.count == 0


def test_an_old_event_is_listed_only_while_it_is_open(pack, units):
    [still_open] = add_events(units.alder, [300], harm="severe")
    add_events(units.alder, [300], harm="severe", status="closed")
    add_events(units.alder, [300], harm="mild")
    assert pack().serious_events == [still_open]


def test_an_event_is_in_the_pack_of_each_period_in_which_it_was_upgraded(pack, cast, units):
    [event] = add_events(units.alder, [400], harm="moderate")
    Upgrade.objects.create(event=event, day=ago(200))
    change(cast.officer, event, harm="severe")
    Event.objects.update(status="closed")
    assert [serious.upgraded_on for serious in pack().serious] == [ago(0)]
    assert pack(since=180, until=91).serious == []
    assert [serious.upgraded_on for serious in pack(since=270, until=181).serious] == [ago(200)]


def test_a_serious_event_is_in_the_pack_of_the_period_in_which_it_was_restored(pack, cast, units):
    [event] = add_events(units.alder, [120], harm="severe", status="closed")
    Event.objects.update(set_aside="Taken for a drill")
    set_aside(officer=cast.officer, event=event, reason="")
    Event.objects.update(status="closed")
    assert pack().serious_events == [event]


def test_a_managers_lower_grade_does_not_take_an_event_out(pack, cast, file):
    event = file(harm="severe")
    change(cast.manager, event, harm="mild")
    assert pack().serious_events == [event]


def test_another_sites_events_and_those_set_aside_are_not_listed(pack, units):
    add_events(units.larch, [1], harm="death")
    add_events(units.alder, [1], harm="death", set_aside="A test")
    assert pack().serious == []


def test_an_overdue_later_check_is_listed_with_nothing_to_measure(cast, file, term, browser):
    event = file()
    planned(cast, event, term, title="Unchecked", done_on=ago(900), check_on=ago(720)).terms.clear()
    planned(cast, event, term, title="Not yet due", done_on=ago(900), check_on=ago(0)).terms.clear()
    page = browser(cast.officer).text("/board-pack/")
    assert "Unchecked" in page
    assert "Later check overdue" in page
    assert "Not yet due" not in page


def test_an_overdue_action_is_in_the_pack_of_each_site_that_it_names(pack, cast, units, file, term):
    action = planned(cast, file(), term, due_on=ago(1))
    assert pack(officer=cast.south_officer).actions.overdue == []
    action.units.set([units.alder, units.larch])
    [briefed] = pack(officer=cast.south_officer).actions.overdue
    assert briefed.action == action
    assert not briefed.may_open
