"""Storing a chunk of past reports as the events of a batch."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.utils.text import Truncator

from pse_reporting.accounts.models import Unit
from pse_reporting.events.good_care import flag_if_more_than_good_care
from pse_reporting.events.models import (
    Annotation,
    Answer,
    Batch,
    CrossReference,
    Event,
    Lesson,
    Person,
    Report,
    Reporter,
    Source,
    Status,
)
from pse_reporting.events.priority import priority, worrying_words
from pse_reporting.events.routes.marks import flag_concerns
from pse_reporting.exchange.column_mapping.answers import answer_rows
from pse_reporting.exchange.column_mapping.origins import Elsewhere
from pse_reporting.exchange.column_mapping.past_report import PastReport
from pse_reporting.exchange.column_mapping.places import Place
from pse_reporting.exchange.imports.exclusions import exclude_by_username
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.unit_terms import terms_given_by

_LESSON_TITLE_LENGTH = 80

_Pairs = Sequence[tuple[PastReport, Report]]  # Each row as it was parsed, with the report that stores it.


def write_chunk(batch: Batch, chunk: Sequence[PastReport], units: Mapping[Place, Unit]) -> None:
    pairs = _write_events_and_reports(batch, chunk, units)
    Person.objects.bulk_create(_people(pairs))
    Annotation.objects.bulk_create(_annotations(pairs))
    Answer.objects.bulk_create(_answers(pairs))
    CrossReference.objects.bulk_create(_cross_references(pairs))
    Reporter.objects.bulk_create(_reporters(pairs))
    exclude_by_username({report.event_id: past.kept_from for past, report in pairs if past.kept_from})
    _write_unpublished_lessons([(past, report) for past, report in pairs if report.lesson])


def _write_events_and_reports(
    batch: Batch, chunk: Sequence[PastReport], units: Mapping[Place, Unit]
) -> _Pairs:
    reports = []
    events = []
    for past in chunk:
        unit = units[past.place] if past.place else None
        report = Report(unit=unit, **past.fields)
        reports.append(report)
        event = _event_of(past, report, batch)
        if past.arose:
            _set_origin(event, past.arose, units)
        events.append(event)
    Event.objects.bulk_create(events)
    for report, event in zip(reports, events, strict=True):
        report.event = event
    Report.objects.bulk_create(reports)
    return list(zip(chunk, reports, strict=True))


def _event_of(past: PastReport, report: Report, batch: Batch) -> Event:
    event = Event(reference=past.reference, batch=batch, **past.handling, **report.circumstances())
    event.status = past.handling.get("status", Status.CLOSED)
    event.harm_graded_by = Source.IMPORT if report.harm else ""
    if event.status != Status.CLOSED:
        event.flagged_words = worrying_words(report.narrative)
        taxonomy = catalogue()
        terms = [taxonomy.terms[term_id] for term_id in _term_ids(past, taxonomy)]
        flag_concerns(event, report.narrative, terms)
        flag_if_more_than_good_care(event)
    event.priority = priority(event)
    return event


def _people(pairs: _Pairs) -> Iterator[Person]:
    for past, report in pairs:
        for person in past.people:
            person.event_id = report.event_id
            yield person


def _set_origin(event: Event, arose: Elsewhere, units: Mapping[Place, Unit]) -> None:
    if arose.place is None:
        event.arose_outside = True
        event.organisation = arose.organisation
    elif units[arose.place].pk != event.unit_id:
        event.arose_on = units[arose.place]


def _cross_references(pairs: _Pairs) -> Iterator[CrossReference]:
    for past, report in pairs:
        for typed in past.typed_references:
            yield CrossReference(event_id=report.event_id, type=typed.type, reference=typed.reference)


def _annotations(pairs: _Pairs) -> Iterator[Annotation]:
    """The file's terms, and the unit's on any axis for which the file gives none."""
    terms = catalogue()
    terms_of_unit: dict[int | None, list[Term]] = defaultdict(list)
    for unit in Unit.objects.prefetch_related("terms"):
        terms_of_unit[unit.pk] = terms_given_by(unit)
    for past, report in pairs:
        for term_id in _term_ids(past, terms):
            yield Annotation(event=report.event, term_id=term_id, source=Source.IMPORT)
        for term in terms_of_unit[report.unit_id]:
            if term.axis.name not in past.tags:
                yield Annotation(event=report.event, term=term, source=Source.UNIT)


def _answers(pairs: _Pairs) -> Iterator[Answer]:
    for past, report in pairs:
        yield from answer_rows(past.answers, report)


def _reporters(pairs: _Pairs) -> Iterator[Reporter]:
    for past, report in pairs:
        if past.reporter:
            yield Reporter(report=report, name=past.reporter)


def _write_unpublished_lessons(pairs: _Pairs) -> None:
    lessons = Lesson.objects.bulk_create(_lesson_of(report) for _past, report in pairs)
    terms = catalogue()
    event_links = []
    term_links = []
    for lesson, (past, report) in zip(lessons, pairs, strict=True):
        event_links.append(Lesson.events.through(lesson=lesson, event=report.event))
        for term_id in _term_ids(past, terms):
            term_links.append(Lesson.terms.through(lesson=lesson, term_id=term_id))
    Lesson.events.through.objects.bulk_create(event_links)
    Lesson.terms.through.objects.bulk_create(term_links)


def _lesson_of(report: Report) -> Lesson:
    """What happened is left for an officer to write, since the report itself may name people."""
    on_one_line = " ".join(report.lesson.split())
    return Lesson(title=Truncator(on_one_line).chars(_LESSON_TITLE_LENGTH), what_helped=report.lesson)


def _term_ids(past: PastReport, terms: Catalogue) -> list[int]:
    return [terms.ids[axis, code] for axis, codes in past.tags.items() for code in codes]
