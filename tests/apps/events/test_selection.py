"""A selection's events, and the sentence in which it says itself."""

from datetime import date

import pytest

from pse_reporting.accounts.models import Unit, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event, Status
from pse_reporting.events.selection import DatedBy, Selection


def chosen(**fields):
    return set(Selection(**fields).events_for(OPERATOR))


def test_leaving_out_a_unit_keeps_the_events_that_have_none(file, units):
    file(unit=units.alder)
    nowhere = file(unit=None)
    assert chosen(not_units=(units.alder,)) == {nowhere}


def test_ungraded_harm_is_not_unknown_harm(file):
    ungraded = file()
    file(harm="unknown")
    assert chosen(harms=("ungraded",)) == {ungraded}


def test_late_report_counts_on_the_day_that_is_chosen(file):
    late = file(occurred_on=date(2024, 3, 5))
    assert chosen(since=today()) == set()
    assert chosen(since=today(), dated_by=DatedBy.REPORTED) == {late}


def test_event_with_no_day_of_reporting_counts_on_the_day_it_happened(file):
    imported = file(occurred_on=date(2024, 3, 5))
    Event.objects.update(filed_on=None)
    assert chosen(until=date(2024, 3, 5), dated_by=DatedBy.REPORTED) == {imported}


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({}, "All events."),
        ({"uncounted": True}, "All linked and set-aside reports."),
        ({"harms": ("severe", "death")}, "Events with severe harm or death."),
        ({"least_harm": "moderate"}, "Events with moderate harm or worse."),
        ({"not_kinds": ("near_miss",)}, "Events that are not near misses."),
        ({"statuses": tuple(Status.open())}, "Events that are still open."),
        ({"since": date(2025, 1, 1), "until": date(2025, 12, 31)}, "Events that happened in 2025."),
        ({"since": date(2024, 2, 1), "until": date(2024, 2, 29)}, "Events that happened in February 2024."),
        (
            {"since": date(2024, 2, 1), "until": date(2024, 2, 28)},
            "Events that happened from 1 February 2024 to 28 February 2024.",
        ),
        (
            {"since": date(2025, 3, 2), "dated_by": DatedBy.REPORTED},
            "Events that were reported on or after 2 March 2025.",
        ),
    ],
)
def test_sentence(fields, sentence):
    assert Selection(**fields).sentence() == sentence


def test_sentence_gives_the_site_of_a_unit_that_has_a_namesake(units):
    Unit.objects.create(site=units.larch.site, name="Alder")
    assert Selection(units=(units.alder, units.birch)).sentence() == "Events found in Alder (North) or Birch."
