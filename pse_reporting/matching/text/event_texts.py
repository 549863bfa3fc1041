"""What the worker reads of many events, without the cost of a model object for each of their rows."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from pse_reporting.events.models import Annotation, Event, Report


class EventText(NamedTuple):
    """Each part is what `Event` has under the same name."""

    pk: int
    batch_id: int | None
    narrative: str
    term_ids: list[int]


def texts_of_events(event_ids: Collection[int]) -> list[EventText]:
    """The newest comes first."""
    narratives = defaultdict(list)
    reports = Report.objects.filter(event__in=event_ids).order_by("pk")
    for event_id, narrative in reports.values_list("event", "narrative"):
        narratives[event_id].append(narrative)

    term_ids = defaultdict(list)
    annotations = Annotation.objects.filter(event__in=event_ids, removed_at=None)
    for event_id, term_id in annotations.values_list("event", "term"):
        term_ids[event_id].append(term_id)

    events = Event.objects.filter(pk__in=event_ids).order_by("-pk").values_list("pk", "batch")
    return [EventText(pk, batch_id, "\n".join(narratives[pk]), term_ids[pk]) for pk, batch_id in events]
