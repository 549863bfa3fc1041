"""Quick ways to fill the archive with the many events that a pattern needs."""

import uuid
from datetime import timedelta
from random import Random

from pse_reporting.accounts.models import today
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Annotation, Event, Report
from pse_reporting.insights.factors.map_training import update_factor_maps
from pse_reporting.taxonomy.models import Term

USUAL_CODES = ["ST13", "ST27", "ST41", "ST56", "ST81", "ST84"]


def add_events(unit, ages, *codes, text="", **fields):
    """An event on the unit for each age in days, tagged with each code."""
    events = []
    for age in ages:
        day = today() - timedelta(days=age)
        reference = uuid.uuid4().hex[:16]
        events.append(Event(reference=reference, occurred_on=day, filed_on=day, unit=unit, **fields))
    Event.objects.bulk_create(events)
    Report.objects.bulk_create(Report(event=event, narrative=text) for event in events)
    for term in Term.objects.filter(code__in=codes):
        Annotation.objects.bulk_create(
            Annotation(event=event, term=term, source="reporter") for event in events
        )
    record_change(*(event.pk for event in events))
    return events


def add_steady_history(unit):
    """Over a year of the usual events, with a rare one about insulin."""
    chance = Random(0)
    for code in USUAL_CODES:
        add_events(unit, [chance.randrange(400) for _ in range(60)], code)
    add_events(unit, [100, 200, 300], "ST19")


def add_linked_events(units):
    """Falls go with nights on both of the north's wards, and insulin with handover. The map is learned."""
    for unit in (units.alder, units.birch):
        add_events(unit, [0] * 16, "ST13", "CF30")
        add_events(unit, [0] * 16, "ST19", "CF12")
    update_factor_maps()
