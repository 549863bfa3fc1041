"""Writing past reports: in short transactions into a hidden batch, which one update publishes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction

from ontology.tables import Problem, TableError
from pse_reporting.accounts.models import Unit
from pse_reporting.accounts.permissions import Operator
from pse_reporting.audit import log as audit
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Annotation, Answer, Batch, Event, Report, Reporter, Source, Status
from pse_reporting.exchange.places import Place, Places
from pse_reporting.exchange.report_csv import PastReport
from pse_reporting.jobs.leases import Lease, lease
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import catalogue

_CHUNK = 500


@dataclass(frozen=True)
class Imported:
    added: int
    already_here: int
    new_units: int


def import_reports(
    *, operator: Operator, reports: Sequence[PastReport], progress: Callable[[int, int], None]
) -> Imported:
    with lease("import", wait=True) as held:
        assert held
        _discard_unfinished(held)
        new = _not_yet_stored(reports, held)
        places = Places()
        if new:
            with transaction.atomic():
                batch = Batch.objects.create()
                named = dict.fromkeys(report.place for report in new if report.place)
                units = {place: places.unit(operator, place) for place in named}
            written = 0
            for chunk in _chunks(new):
                with transaction.atomic():
                    held.renew()
                    _write(batch, chunk, units)
                progress(written := written + len(chunk), len(new))
            with transaction.atomic():
                held.renew()
                Batch.objects.filter(pk=batch.pk).update(published=True)
                audit.record(operator, "batch.imported", batch)
                record_change(batch=batch)
    return Imported(len(new), len(reports) - len(new), places.created)


def _chunks(reports: Sequence[PastReport]) -> Iterator[Sequence[PastReport]]:
    return (reports[start : start + _CHUNK] for start in range(0, len(reports), _CHUNK))


def _discard_unfinished(held: Lease) -> None:
    """Remove what an import that was killed left behind."""
    hidden = Event.objects.filter(batch__published=False)
    while ids := list(hidden.values_list("pk", flat=True)[:_CHUNK]):
        held.renew()
        Event.objects.filter(pk__in=ids).delete()
    Batch.objects.filter(published=False).delete()


def _not_yet_stored(reports: Sequence[PastReport], held: Lease) -> list[PastReport]:
    new, problems = [], []
    for chunk in _chunks(reports):
        held.renew()
        stored = Report.objects.filter(event__reference__in=[report.reference for report in chunk])
        told = dict(stored.values_list("event__reference", "narrative"))
        for report in chunk:
            if report.reference not in told:
                new.append(report)
            elif told[report.reference].split() != report.fields["narrative"].split():
                message = (
                    f"A different report already has the id “{report.reference}”. Give this one another."
                )
                problems.append(Problem(report.row, "id", message))
    if problems:
        raise TableError(problems)
    return new


def _write(batch: Batch, chunk: Sequence[PastReport], units: Mapping[Place, Unit]) -> None:
    terms = catalogue()
    unit_terms: dict[int | None, list[Term]] = defaultdict(list)
    for unit_id, term_id in Unit.objects.exclude(terms=None).values_list("pk", "terms"):
        unit_terms[unit_id].append(terms.terms[term_id])
    reports = [Report(unit=units[past.place] if past.place else None, **past.fields) for past in chunk]
    events = Event.objects.bulk_create(
        Event(
            reference=past.reference,
            batch=batch,
            status=Status.CLOSED,
            harm_graded_by=Source.IMPORT if report.harm else "",
            **report.circumstances(),
        )
        for past, report in zip(chunk, reports, strict=True)
    )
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
    Answer.objects.bulk_create(
        Answer(report=report, question=question, value=value)
        for past, report in zip(chunk, reports, strict=True)
        for question, value in past.answers.items()
    )
    Reporter.objects.bulk_create(
        Reporter(report=report, name=past.reporter)
        for past, report in zip(chunk, reports, strict=True)
        if past.reporter
    )
