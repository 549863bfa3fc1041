"""Falls and pressure ulcers per 1,000 bed-days. Each counts for the unit on which it arose."""

from dataclasses import dataclass

from ontology import AxisKind
from pse_reporting.accounts.models import User, today
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import units_in_scope
from pse_reporting.insights.briefings.places import Place
from pse_reporting.insights.filters import WithBedDays
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.bed_day_table import BedDayTable
from pse_reporting.insights.trends.control_limits import Charting, Trend
from pse_reporting.insights.trends.event_table import EventTable
from pse_reporting.insights.trends.period_rates import rate_in
from pse_reporting.insights.trends.tallies import chart_rates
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
    units = place.limit(Selection()).units_among(units_in_scope(reader))
    bed_days = BedDayTable.of(units, charted)
    by_month = bed_days.sum_by_month()
    with_bed_days = WithBedDays(frozenset(bed_days.distinct_unit_ids), charted.dated_by, PlacedBy.AROSE)

    found = []
    for term in terms:
        selection = place.limit(Selection(terms=(term,), placed_by=PlacedBy.AROSE))
        events = EventTable.of(charted.within(selection.events_for(reader)), placed_by=PlacedBy.AROSE)
        in_period = rate_in(events, bed_days, period)
        rate = Rate(
            term=term,
            selection=selection.narrowed(with_bed_days),
            trend=chart_rates(bed_days.count_by_month(events), by_month, charted, Charting(), today()),
            events=in_period.events if in_period else 0,
            per_thousand=in_period.per_thousand if in_period else None,
        )
        found.append(rate)
    return found


def _rated_terms() -> list[Term]:
    taxonomy = catalogue()
    subjects = [term for term in taxonomy.terms.values() if term.axis.kind == AxisKind.SUBJECT]
    by_code = {term.code: term for term in subjects}
    by_label = {term.label.casefold(): term for term in subjects}
    found = [by_code.get(code) or by_label.get(label.casefold()) for code, label in _RATED]
    return [taxonomy.current(term.pk) for term in found if term]
