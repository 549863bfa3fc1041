"""Checking past reports, and writing them bit by bit into a hidden batch that one update publishes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from django.db import DatabaseError, transaction

from ontology.tables import TableError
from pse_reporting.accounts.permissions import Actor
from pse_reporting.audit import log as audit
from pse_reporting.chunks import chunks_of
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Batch
from pse_reporting.exchange.column_mapping.past_reports import PastReports
from pse_reporting.exchange.column_mapping.places import UNKNOWN_UNIT, Place, Places
from pse_reporting.exchange.imports import additions
from pse_reporting.exchange.imports.discarding import IMPORT_JOB, discard_hidden
from pse_reporting.exchange.imports.exclusions import without_account
from pse_reporting.exchange.imports.link_plan import LinkPlanner
from pse_reporting.exchange.imports.links import Links
from pse_reporting.exchange.imports.progress import Progress, TellProgress
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.imports.references import References
from pse_reporting.exchange.imports.summary import Summary
from pse_reporting.exchange.imports.writing import write_chunk
from pse_reporting.exchange.models import Stage
from pse_reporting.jobs.leases import Lease, LeaseLostError, lease

_REPORTS_A_CHUNK = 500


@dataclass(frozen=True)
class _Plan:
    summary: Summary
    places: list[Place]
    links: dict[str, list[str]]  # The references of the reports to be linked, by that of their event.


def check_reports(*, actor: Actor, reports: PastReports, progress: TellProgress) -> Summary:
    """Return what the import would do, or raise every problem as TableError."""
    return _plan(actor, reports, progress).summary


def _plan(actor: Actor, reports: PastReports, progress: TellProgress) -> _Plan:
    reach = Reach.of(actor)
    references = References(reach)
    summary = Summary(kept_columns=reports.kept)
    places: dict[Place, None] = {}  # This is a set that keeps the order of the file.
    excluded: set[str] = set()
    planner = LinkPlanner(reach, references)
    checked = 0
    reports.look_up_terms()
    for chunk in chunks_of(reports.within(reach), _REPORTS_A_CHUNK):
        rows = references.sort(chunk)
        summary.count(rows)
        for report in rows.new:
            planner.note(report)
            if report.place:
                places[report.place] = None
            if report.arose and report.arose.place:
                places[report.arose.place] = None
            excluded.update(report.kept_from)
        checked += sum(report.row_count for report in chunk)
        progress(Progress(Stage.CHECKING, checked, reports.row_count))
    if reports.problems or references.problems:
        raise TableError([*reports.problems, *references.problems])

    if summary.new:
        summary.new_terms = sum(len(categories.new_terms) for categories in reports.categories)
    summary.new_units = Places().count_new(place for place in places if place.unit != UNKNOWN_UNIT)
    summary.additions_wait = not reach.administers and bool(summary.new_terms or summary.new_units)
    summary.unknown_people = without_account(excluded)
    links, unmade = planner.plan()
    summary.count_unmade_links(unmade)
    return _Plan(summary, list(places), links)


def import_reports(
    *,
    actor: Actor,
    reports: PastReports,
    progress: TellProgress,
    on_finishing: Callable[[Summary], None] = lambda summary: None,
) -> Summary:
    """Import all of the reports or none. `on_finishing` is called in the transaction that publishes them."""
    with lease(IMPORT_JOB, wait=True) as held:
        assert held
        discard_hidden(held)
        plan = _plan(actor, reports, progress)
        summary = plan.summary
        if not summary.new:
            on_finishing(summary)
            return summary
        reach = Reach.of(actor)
        try:
            batch, links = _write_hidden(reach, reports, plan, held, progress)
            with transaction.atomic():
                held.renew()
                additions.put_forward(reach, batch)
                links.make_to_stored_events(reach)
                summary.unmade_links += links.unmade
                summary.batch = batch.pk
                on_finishing(summary)
                publish_batch(actor, batch)
        except Exception:
            # If this fails too, the worker's sweep does it.
            with suppress(DatabaseError, LeaseLostError):
                discard_hidden(held)
            raise
        return summary


@transaction.atomic
def publish_batch(actor: Actor, batch: Batch) -> None:
    Batch.objects.filter(pk=batch.pk).update(published=True)
    audit.record(actor, "batch.imported", batch)
    record_change(batch=batch)


def _write_hidden(
    reach: Reach, reports: PastReports, plan: _Plan, held: Lease, progress: TellProgress
) -> tuple[Batch, Links]:
    with transaction.atomic():
        batch = Batch.objects.create()
        additions.add_terms(batch, reports.categories)
        units = additions.add_units(batch, plan.places)
    references = References(reach)
    links = Links(batch, plan.links)
    written = 0
    for chunk in chunks_of(reports.within(reach), _REPORTS_A_CHUNK):
        new = references.sort(chunk).new
        with transaction.atomic():
            held.renew()
            write_chunk(batch, new, units)
        links.note(new)
        written += len(new)
        progress(Progress(Stage.WRITING, written, plan.summary.new))
    links.make_within_batch()
    return batch, links
