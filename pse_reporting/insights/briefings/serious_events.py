"""The serious events of a committee pack, and why each is there."""

from dataclasses import dataclass
from datetime import date

from django.db.models import OuterRef, QuerySet, Subquery

from ontology import AxisKind
from pse_reporting.events.models import Event
from pse_reporting.insights.periods import Period
from pse_reporting.limits import EVENTS_A_BRIEFING
from pse_reporting.reviews.models import Upgrade
from pse_reporting.reviews.serious_events.tracker import WRITTEN_SUMMARY
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term


@dataclass(frozen=True)
class SeriousEvent:
    """The board is given an event's terms and not its text, which could name someone."""

    event: Event
    terms: list[Term]
    summary: str  # An officer wrote it, and it has passed the identifier check.
    upgraded_on: date | None  # This is the last upgrade within the period.


def worst_of(events: QuerySet[Event], period: Period) -> list[SeriousEvent]:
    """All of them, unless there are more than a briefing can hold."""
    taxonomy = catalogue()
    upgrades = Upgrade.objects.filter(event=OuterRef("pk"), day__range=(period.since, period.until))
    with_more = events.select_related("unit", "arose_on").annotate(
        written=WRITTEN_SUMMARY, upgraded_on=Subquery(upgrades.order_by("-day").values("day")[:1])
    )
    worst_first = with_more.prefetch_related("annotations").order_by("-priority", "day", "pk")
    return [
        SeriousEvent(event, _what_went_wrong(event, taxonomy), event.written, event.upgraded_on)
        for event in worst_first[:EVENTS_A_BRIEFING]
    ]


def _what_went_wrong(event: Event, taxonomy: Catalogue) -> list[Term]:
    """Two of its tags may have been merged into one term."""
    terms = dict.fromkeys(taxonomy.current(term_id) for term_id in event.term_ids())
    return [term for term in terms if term.axis.kind == AxisKind.SUBJECT]
