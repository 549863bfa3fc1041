"""A huddle is read out in a room with the unit's manager and staff, whoever opens it."""

from pse_reporting.insights.briefings.huddles import huddle
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.restricting import exclude_people
from tests.apps.helpers import planned


def test_an_event_that_is_kept_from_the_manager_by_name_is_left_out_with_its_actions(cast, units, file, term):
    ordinary = file()
    kept = file()
    planned(cast, kept, term).units.add(units.alder)
    exclude_people(officer=cast.officer, event=kept, add=[cast.manager])
    shown = huddle(cast.officer, units.alder)
    assert list(shown.events.newest) == [ordinary]
    assert not shown.actions


def test_so_is_an_event_whose_linked_report_is_kept_from_her(cast, units, file):
    linked = file()
    link_duplicate(officer=cast.officer, duplicate=linked, original=file())
    exclude_people(officer=cast.officer, event=linked, add=[cast.manager])
    assert not huddle(cast.officer, units.alder).events.count


def test_an_event_that_is_kept_from_another_units_manager_stays(cast, units, file):
    event = file(unit=units.birch)
    exclude_people(officer=cast.officer, event=event, add=[cast.manager])
    assert list(huddle(cast.officer, units.birch).events.newest) == [event]


def test_an_event_that_is_kept_from_a_nurse_is_left_out_with_its_actions(cast, units, file, term):
    kept = file()
    planned(cast, kept, term, owner=cast.manager)
    exclude_people(officer=cast.officer, event=kept, add=[cast.nurse])
    shown = huddle(cast.manager, units.alder)
    assert not shown.events.count
    assert not shown.actions
