"""Checking past reports, and writing them bit by bit into a hidden batch that one update publishes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from django.db import DatabaseError, transaction

from ontology.tables import TableError
from pse_reporting.accounts.permissions import Actor
from pse_reporting.audit import log as audit
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Batch
from pse_reporting.exchange.column_mapping.past_reports import PastReport, PastReports
from pse_reporting.exchange.column_mapping.places import UNKNOWN_UNIT, Place, Places
from pse_reporting.exchange.imports import additions
from pse_reporting.exchange.imports.discarding import IMPORT_JOB, discard_hidden
from pse_reporting.exchange.imports.exclusions import without_account
from pse_reporting.exchange.imports.links import Links
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.imports.references import References
from pse_reporting.exchange.imports.writing import write_chunk
from pse_reporting.jobs.leases import Lease, LeaseLostError, lease

_REPORTS_A_CHUNK = 500

Progress = Callable[[str, int], None]  # It is given "checked" or "written", and how many rows so far.


@dataclass
class Summary:
    """What an import would add, or has added. An upload stores these fields by name."""

    new: int = 0
    already_here: int = 0
    new_terms: int = 0
    new_units: int = 0
    batch: int | None = None
    kept_columns: list[str] = field(default_factory=list)
    unknown_people: list[str] = field(default_factory=list)  # Usernames in `kept_from` with no account.
    hides_exclusions: bool = False
    unmade_links: int = 0
    additions_wait: bool = False  # They wait for an administrator.
    file_remarks: list[str] = field(default_factory=list)  # What the reader of an upload said of it.

    def remarks(self) -> list[str]:
        """What the importer must know, beyond the figures."""
        remarks = list(self.file_remarks)
        if self.additions_wait:
            remarks.append(
                "The reports count under their new units and terms at once. "
                "The report form offers those only when an administrator has accepted them."
            )
        if self.unknown_people:
            remarks.append(
                "The file keeps events from people who have no account here: "
                f"{', '.join(self.unknown_people)}. Such an event is kept from its unit's managers, "
                "and from any account that later gets that username."
            )
        if self.hides_exclusions:
            remarks.append(
                "This is a manager's export, which does not say whom its events are kept from. "
                "To keep those restrictions, import an officer's export instead."
            )
        if self.unmade_links:
            remarks.append(
                f"Reports that could not be linked to the event which they name: {self.unmade_links:,}. "
                "Each counts as an event of its own."
            )
        return remarks


def check_reports(*, actor: Actor, reports: PastReports, progress: Progress) -> tuple[Summary, list[Place]]:
    """Return what the import would add and the places that it needs, or raise every problem as TableError."""
    reach = Reach.of(actor)
    references = References(reach)
    summary = Summary(kept_columns=reports.kept)
    places: dict[Place, None] = {}  # This is a set that keeps the order of the file.
    excluded: set[str] = set()
    reports.look_up_terms()
    for chunk in _chunks(reports.within(reach)):
        new = references.new_among(chunk)
        summary.new += len(new)
        summary.already_here += len(chunk) - len(new)
        for report in new:
            if report.place:
                places[report.place] = None
            if report.hides_exclusions:
                summary.hides_exclusions = True
            excluded.update(report.kept_from)
        progress("checked", summary.new + summary.already_here)
    if reports.problems or references.problems:
        raise TableError([*reports.problems, *references.problems])

    if summary.new:
        summary.new_terms = sum(len(categories.new_terms) for categories in reports.categories)
    summary.new_units = Places().count_new(place for place in places if place.unit != UNKNOWN_UNIT)
    summary.additions_wait = not reach.administers and bool(summary.new_terms or summary.new_units)
    summary.unknown_people = without_account(excluded)
    return summary, list(places)


def import_reports(
    *,
    actor: Actor,
    reports: PastReports,
    progress: Progress,
    on_finishing: Callable[[Summary], None] = lambda summary: None,
) -> Summary:
    """Import all of the reports or none. `on_finishing` is called in the transaction that publishes them."""
    with lease(IMPORT_JOB, wait=True) as held:
        assert held
        discard_hidden(held)
        summary, places = check_reports(actor=actor, reports=reports, progress=progress)
        if not summary.new:
            on_finishing(summary)
            return summary
        reach = Reach.of(actor)
        try:
            batch, links = _write_hidden(reach, reports, places, held, progress)
            with transaction.atomic():
                held.renew()
                additions.put_forward(reach, batch)
                links.make_to_stored_events(reach)
                summary.unmade_links = links.unmade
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
    reach: Reach, reports: PastReports, places: list[Place], held: Lease, progress: Progress
) -> tuple[Batch, Links]:
    with transaction.atomic():
        batch = Batch.objects.create()
        additions.add_terms(batch, reports.categories)
        units = additions.add_units(batch, places)
    references = References(reach)
    links = Links(batch, references)
    written = 0
    for chunk in _chunks(reports.within(reach)):
        new = references.new_among(chunk)
        with transaction.atomic():
            held.renew()
            write_chunk(batch, new, units)
        links.note(new)
        written += len(new)
        progress("written", written)
    links.make_within_batch()
    return batch, links


def _chunks(reports: Iterable[PastReport]) -> Iterator[list[PastReport]]:
    rest = iter(reports)
    while chunk := list(islice(rest, _REPORTS_A_CHUNK)):
        yield chunk
