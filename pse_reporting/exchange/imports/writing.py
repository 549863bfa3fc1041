"""Storing a chunk of past reports as the events of a batch."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.text import Truncator

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import (
    Annotation,
    Answer,
    Batch,
    Event,
    Lesson,
    Report,
    Reporter,
    Source,
    Status,
)
from pse_reporting.events.priority import priority, worrying_words
from pse_reporting.exchange.column_mapping.past_reports import PastReport
from pse_reporting.exchange.column_mapping.places import Place
from pse_reporting.exchange.imports.exclusions import exclude_by_username
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_LESSON_TITLE_LENGTH = 80
_Written = Sequence[tuple[PastReport, Report]]


def write_chunk(batch: Batch, chunk: Sequence[PastReport], units: Mapping[Place, Unit]) -> None:
    written = [
        (past, Report(unit=units[past.place] if past.place else None, **past.fields)) for past in chunk
    ]
    events = Event.objects.bulk_create(_event_of(past, report, batch) for past, report in written)
    for (_, report), event in zip(written, events, strict=True):
        report.event = event
    Report.objects.bulk_create(report for _, report in written)
    _tag(written)
    Answer.objects.bulk_create(
        Answer(report=report, question=question, value=value)
        for past, report in written
        for question, value in past.answers.items()
    )
    Reporter.objects.bulk_create(
        Reporter(report=report, name=past.reporter) for past, report in written if past.reporter
    )
    exclude_by_username({report.event_id: past.kept_from for past, report in written if past.kept_from})
    _draft_lessons([(past, report) for past, report in written if report.lesson])


def _event_of(past: PastReport, report: Report, batch: Batch) -> Event:
    event = Event(reference=past.reference, batch=batch, **past.handling, **report.circumstances())
    event.status = past.handling.get("status", Status.CLOSED)
    event.harm_graded_by = Source.IMPORT if report.harm else ""
    if event.status != Status.CLOSED:
        event.flagged_words = worrying_words(report.narrative)
    event.priority = priority(event)
    return event


def _tag(written: _Written) -> None:
    """With the file's terms, and with the unit's on any axis for which the file gives none."""
    terms = catalogue()
    unit_terms: dict[int | None, list[Term]] = defaultdict(list)
    for unit_id, term_id in Unit.objects.exclude(terms=None).values_list("pk", "terms"):
        unit_terms[unit_id].append(terms.terms[term_id])
    annotations = []
    for past, report in written:
        annotations += [
            Annotation(event=report.event, term_id=terms.ids[axis, code], source=Source.IMPORT)
            for axis, codes in past.tags.items()
            for code in codes
        ]
        annotations += [
            Annotation(event=report.event, term=term, source=Source.UNIT)
            for term in unit_terms[report.unit_id]
            if term.axis.name not in past.tags
        ]
    Annotation.objects.bulk_create(annotations)


def _draft_lessons(taught: _Written) -> None:
    """Unpublished. What happened is left for an officer to write, since the report itself may name people."""
    lessons = Lesson.objects.bulk_create(
        Lesson(
            title=Truncator(" ".join(report.lesson.split())).chars(_LESSON_TITLE_LENGTH),
            what_helped=report.lesson,
        )
        for _, report in taught
    )
    ids = catalogue().ids
    pairs = list(zip(lessons, taught, strict=True))
    covering = Lesson.events.through
    covering.objects.bulk_create(covering(lesson=lesson, event=report.event) for lesson, (_, report) in pairs)
    tagged = Lesson.terms.through
    tagged.objects.bulk_create(
        tagged(lesson=lesson, term_id=ids[axis, code])
        for lesson, (past, _) in pairs
        for axis, codes in past.tags.items()
        for code in codes
    )
