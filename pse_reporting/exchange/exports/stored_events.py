"""Reading the events of an export, a few hundred at a time.

Each query is read to its end, so a slow download holds no cursor, transaction or lock. The rows are put
together here, since prefetching makes a queryset for each event and relation, which is most of its time.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, TypeVar

from pse_reporting.accounts.models import Unit
from pse_reporting.events.id_sets import Ids, among
from pse_reporting.events.models import Annotation, Answer, CrossReference, Event, Person, Report
from pse_reporting.reviews.models import ChosenResponse
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue

_EVENTS_A_QUERY = 500


# A model's instance takes many times as long to make as one of these, which have only what is exported.
class Told(NamedTuple):
    """Of a `Report`."""

    event_id: int
    narrative: str
    immediate_action: str
    prevention: str
    patient_reference: str
    later_actions: str
    lesson: str
    told_by: str
    other_columns: dict[str, str]


class Tag(NamedTuple):
    """Of an `Annotation`."""

    event_id: int
    term_id: int
    source: str
    removed_at: datetime | None


class Reply(NamedTuple):
    """Of an `Answer`."""

    event_id: int
    question_id: int
    report_id: int | None
    value: str
    overruled: bool


_Row = TypeVar("_Row", Told, Person, CrossReference, Tag, Reply)


@dataclass(frozen=True)
class StoredEvent:
    event: Event
    reports: list[Told]
    unit: Unit | None
    arose_on: Unit | None
    original: Event | None  # The event that it is linked to.
    people: list[Person]
    tags: list[Tag]
    terms: Catalogue  # It is read after the tags, so it has them all.
    answers: list[Reply]
    cross_references: list[CrossReference]
    response: ChosenResponse | None


def stored_events(ids: Ids) -> Iterator[StoredEvent]:
    """In the order of their ids, which are sorted. One that has been deleted meanwhile is left out."""
    units: dict[int | None, Unit] = {}
    for start in range(0, len(ids), _EVENTS_A_QUERY):
        yield from _read(ids[start : start + _EVENTS_A_QUERY], units)


def _read(ids: Ids, units: dict[int | None, Unit]) -> Iterator[StoredEvent]:
    """`units` has those that were read for earlier events, and gains the rest."""
    theirs = among(ids, "event")
    reports = _by_event(map(Told._make, Report.objects.filter(theirs).values_list(*Told._fields)))
    people = _by_event(Person.objects.filter(theirs))
    tags = _by_event(map(Tag._make, Annotation.objects.filter(theirs).values_list(*Tag._fields)))
    answers = _by_event(map(Reply._make, Answer.objects.filter(theirs).values_list(*Reply._fields)))
    cross_references = _by_event(CrossReference.objects.filter(theirs))
    responses = ChosenResponse.objects.filter(theirs).in_bulk()
    # The events come after their rows, so that none is written without those that were deleted with it.
    events = list(Event.objects.filter(among(ids)).order_by("pk"))
    originals = Event.objects.in_bulk({event.duplicate_of_id for event in events if event.duplicate_of_id})
    unit_ids = {unit_id for event in events for unit_id in (event.unit_id, event.arose_on_id) if unit_id}
    units.update(Unit.objects.select_related("site").in_bulk(unit_ids - units.keys()))
    terms = catalogue()

    for event in events:
        yield StoredEvent(
            event=event,
            reports=reports[event.pk],
            unit=units.get(event.unit_id),
            arose_on=units.get(event.arose_on_id),
            original=originals.get(event.duplicate_of_id),
            people=people[event.pk],
            tags=tags[event.pk],
            terms=terms,
            answers=answers[event.pk],
            cross_references=cross_references[event.pk],
            response=responses.get(event.pk),
        )


def _by_event(rows: Iterable[_Row]) -> dict[int, list[_Row]]:
    by_event = defaultdict(list)
    for row in rows:
        by_event[row.event_id].append(row)
    return by_event
