"""Falls and pressure ulcers per 1,000 bed-days. Each counts for the unit on which it arose."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import Count

from ontology import AxisKind
from pse_reporting.accounts.models import User, today
from pse_reporting.events.listing import tagged_under
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import units_in_scope, visible_to
from pse_reporting.insights.briefings.places import Place
from pse_reporting.insights.filters import WithBedDays
from pse_reporting.insights.models import BedDays
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.control_limits import Charting, Trend
from pse_reporting.insights.trends.tallies import by_month, chart_rates
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

# Each is found by its code in the starter taxonomy, or else by its label.
_RATED = [("ST12", "Patient falls"), ("ST27", "Pressure ulcers")]


@dataclass(frozen=True)
class Rate:
    term: Term
    selection: Selection  # It has no days.
    trend: Trend
    events: int  # These two are of the pack's period. There is no rate if that has no bed-days.
    per_thousand: float | None


def rates(reader: User, place: Place, period: Period, charted: Period) -> list[Rate]:
    """An event counts only if its unit has bed-days for its month."""
    terms = _rated_terms()
    if not terms:
        return []
    unit_ids, bed_days = _bed_days(reader, place, charted)
    with_bed_days = WithBedDays(unit_ids, charted.dated_by, PlacedBy.AROSE)
    counted = place.limit(Selection(placed_by=PlacedBy.AROSE)).narrowed(with_bed_days)
    events = charted.within(counted.apply(visible_to(reader), reader)).filter(tagged_under(terms))
    columns = [Count("pk", filter=tagged_under([term])) for term in terms]
    named_columns = {f"term_{number}": column for number, column in enumerate(columns)}
    rows = list(events.order_by().values_list("day").annotate(**named_columns))

    found = []
    for column, term in enumerate(terms, start=1):
        by_day = Counter({row[0]: row[column] for row in rows})
        in_period = Counter({day: count for day, count in by_day.items() if day >= period.since})
        months = chart_rates(by_month(in_period), bed_days, period, Charting(), today()).points
        thousands = sum(month.exposure for month in months)
        rate = Rate(
            term=term,
            selection=replace(counted, terms=(term,)),
            trend=chart_rates(by_month(by_day), bed_days, charted, Charting(), today()),
            events=in_period.total(),
            per_thousand=in_period.total() / thousands if thousands else None,
        )
        found.append(rate)
    return found


def _bed_days(reader: User, place: Place, charted: Period) -> tuple[frozenset[int], Counter[date]]:
    """The units that have any, and the sum for each month."""
    units = place.limit(Selection()).units_among(units_in_scope(reader))
    entries = BedDays.objects.filter(unit__in=units, month__range=(charted.month, charted.until))
    unit_ids = set()
    by_months = Counter[date]()
    for unit_id, month, count in entries.values_list("unit", "month", "count"):
        unit_ids.add(unit_id)
        by_months[month] += count
    return frozenset(unit_ids), by_months


def _rated_terms() -> list[Term]:
    taxonomy = catalogue()
    subjects = [term for term in taxonomy.terms.values() if term.axis.kind == AxisKind.SUBJECT]
    by_code = {term.code: term for term in subjects}
    by_label = {term.label.casefold(): term for term in subjects}
    found = [by_code.get(code) or by_label.get(label.casefold()) for code, label in _RATED]
    return [taxonomy.current(term.pk) for term in found if term]
