"""Checking past reports, and writing them in short transactions into a hidden batch that one
update publishes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.text import Truncator

from ontology.tables import Problem, TableError
from pse_reporting.accounts.models import Unit
from pse_reporting.accounts.permissions import OPERATOR, Actor
from pse_reporting.audit import log as audit
from pse_reporting.events.attention import priority
from pse_reporting.events.changes import record_change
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
    Tombstone,
)
from pse_reporting.exchange.past_reports import PastReport, PastReports
from pse_reporting.exchange.places import Place, Places
from pse_reporting.jobs.leases import Lease, lease
from pse_reporting.studies.models import Pair
from pse_reporting.taxonomy.actions import revise_taxonomy
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import catalogue

_CHUNK = 500
_JOB = "import"
Progress = Callable[[str, int], None]  # "checked" or "written", and how many rows so far


@dataclass
class Summary:
    new: int = 0
    already_here: int = 0
    new_terms: int = 0
    new_units: int = 0
    batch: int | None = None
    kept_columns: list[str] = field(default_factory=list)


def check_reports(reports: PastReports, progress: Progress) -> tuple[Summary, list[Place]]:
    """The dry run. It raises every problem, by row and column."""
    summary, places, clashes = Summary(kept_columns=reports.kept), dict[Place, None](), list[Problem]()
    for chunk in _chunks(reports):
        new = _not_yet_stored(chunk, clashes)
        summary.new += len(new)
        summary.already_here += len(chunk) - len(new)
        places |= dict.fromkeys(report.place for report in new if report.place)
        progress("checked", summary.new + summary.already_here)
    if reports.problems or clashes:
        raise TableError([*reports.problems, *clashes])
    summary.new_terms = sum(len(each.new_terms) for each in reports.categories) if summary.new else 0
    summary.new_units = Places().count_new(places)
    return summary, list(places)


def import_reports(*, actor: Actor, reports: PastReports, progress: Progress) -> Summary:
    with lease(_JOB, wait=True) as held:
        assert held
        _discard_hidden(held)
        summary, named = check_reports(reports, progress)
        if not summary.new:
            return summary
        with transaction.atomic():
            for each in reports.categories:
                if each.new_terms:
                    revise_taxonomy(curator=OPERATOR, revise=each.grown, note="Categories from an import")
            places, batch = Places(), Batch.objects.create()
            units = {place: places.unit(OPERATOR, place) for place in named}
        written, links = 0, dict[str, str]()
        for chunk in _chunks(reports):
            new = _not_yet_stored(chunk, [])
            with transaction.atomic():
                held.renew()
                write_chunk(batch, new, units)
            links |= {report.reference: report.duplicate_of for report in new if report.duplicate_of}
            progress("written", written := written + len(new))
        _link(batch, links)
        publish_batch(actor, batch)
        summary.batch = batch.pk
        return summary


@transaction.atomic
def publish_batch(actor: Actor, batch: Batch) -> None:
    Batch.objects.filter(pk=batch.pk).update(published=True)
    audit.record(actor, "batch.imported", batch)
    record_change(batch=batch)


def undo_import(*, actor: Actor, batch: Batch) -> None:
    """Hide the batch's events at once, and then delete them. The units and terms that came with them stay."""
    with lease(_JOB, wait=True) as held:
        assert held
        with transaction.atomic():
            linked_to = Event.objects.filter(duplicate_of__batch=batch).exclude(batch=batch)
            worked_on = batch.events.filter(
                Q(reviews__isnull=False)
                | Q(notes__isnull=False)
                | Q(lessons__published_on__isnull=False)
                | ~Q(legal_hold="")
            )
            if (
                worked_on.exists()
                or linked_to.exists()
                or Pair.objects.filter(Q(query__batch=batch) | Q(match__batch=batch)).exists()
            ):
                raise ValidationError(
                    "Some of its events have notes, reviews, legal holds, linked reports, published "
                    "lessons or ratings, which undoing would destroy."
                )
            if Batch.objects.filter(pk=batch.pk, published=True).update(published=False):
                audit.record(actor, "batch.undone", batch)
                record_change(batch=batch)
        _discard_hidden(held)


def _chunks(reports: Iterable[PastReport]) -> Iterator[list[PastReport]]:
    rest = iter(reports)
    while chunk := list(islice(rest, _CHUNK)):
        yield chunk


def _discard_hidden(held: Lease) -> None:
    """Remove what was undone, and what an import that was killed left behind."""
    hidden = Event.objects.filter(batch__in=list(Batch.objects.filter(published=False)))
    hidden.exclude(duplicate_of=None).update(duplicate_of=None)
    while ids := list(hidden.values_list("pk", flat=True)[:_CHUNK]):
        with transaction.atomic():
            held.renew()
            Lesson.objects.filter(events__in=ids, versions=None).delete()  # the drafts that came with them
            Event.objects.filter(pk__in=ids).delete()


def _not_yet_stored(chunk: Sequence[PastReport], problems: list[Problem]) -> list[PastReport]:
    digests = [Tombstone.digest_of(r.reference, r.fields["occurred_on"], r.fields["filed_on"]) for r in chunk]
    removed = Tombstone.objects.in_bulk(digests)
    chunk = [report for report, digest in zip(chunk, digests, strict=True) if digest not in removed]
    stored = Report.objects.filter(event__reference__in=[report.reference for report in chunk])
    told = dict(stored.exclude(event__batch__published=False).values_list("event__reference", "narrative"))
    for report in chunk:
        if report.reference in told and told[report.reference].split() != report.fields["narrative"].split():
            message = f"A different report already has the id “{report.reference}”. Give this one another."
            problems.append(report.row.problem("id", message))
    return [report for report in chunk if report.reference not in told]


def _link(batch: Batch, links: Mapping[str, str]) -> None:
    for reference, original in links.items():
        found = (
            Event.objects.filter(reference=original, duplicate_of=None)
            .exclude(reference__in=[reference])
            .first()
        )
        batch.events.filter(reference=reference, duplicates=None).update(duplicate_of=found)


def write_chunk(batch: Batch, chunk: Sequence[PastReport], units: Mapping[Place, Unit]) -> None:
    terms = catalogue()
    unit_terms: dict[int | None, list[Term]] = defaultdict(list)
    for unit_id, term_id in Unit.objects.exclude(terms=None).values_list("pk", "terms"):
        unit_terms[unit_id].append(terms.terms[term_id])
    reports = [Report(unit=units[past.place] if past.place else None, **past.fields) for past in chunk]
    events = []
    for past, report in zip(chunk, reports, strict=True):
        event = Event(reference=past.reference, batch=batch, **past.handling, **report.circumstances())
        event.status = past.handling.get("status") or Status.CLOSED
        event.harm_graded_by, event.priority = Source.IMPORT if report.harm else "", priority(event)
        events.append(event)
    Event.objects.bulk_create(events)
    annotations = []
    for past, report, event in zip(chunk, reports, events, strict=True):
        report.event = event
        annotations += [
            Annotation(event=event, term_id=terms.ids[axis, code], source=Source.IMPORT)
            for axis, codes in past.tags.items()
            for code in codes
        ]
        annotations += [
            Annotation(event=event, term=term, source=Source.UNIT)
            for term in unit_terms[event.unit_id]
            if term.axis.name not in past.tags
        ]
    Report.objects.bulk_create(reports)
    Annotation.objects.bulk_create(annotations)
    pairs = list(zip(chunk, reports, strict=True))
    Answer.objects.bulk_create(
        Answer(report=report, question=q, value=v) for past, report in pairs for q, v in past.answers.items()
    )
    Reporter.objects.bulk_create(
        Reporter(report=report, name=past.reporter) for past, report in pairs if past.reporter
    )
    _draft_lessons([(past, report) for past, report in pairs if report.lesson])


def _draft_lessons(taught: Sequence[tuple[PastReport, Report]]) -> None:
    """Unpublished. What happened is left for an officer to write, since the report itself may name people."""
    lessons = Lesson.objects.bulk_create(
        Lesson(title=Truncator(" ".join(report.lesson.split())).chars(80), what_helped=report.lesson)
        for _, report in taught
    )
    ids, pairs = catalogue().ids, list(zip(lessons, taught, strict=True))
    covering, tagged = Lesson.events.through, Lesson.terms.through
    covering.objects.bulk_create(covering(lesson=lesson, event=report.event) for lesson, (_, report) in pairs)
    tagged.objects.bulk_create(
        tagged(lesson=lesson, term_id=ids[axis, code])
        for lesson, (past, _) in pairs
        for axis, codes in past.tags.items()
        for code in codes
    )
