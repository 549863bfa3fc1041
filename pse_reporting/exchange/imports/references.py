"""Which rows are new, and the reference that each gets.

An id that belongs to an event which the importer cannot see is no clash: the row's site is added to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ontology.tables import Problem
from pse_reporting.events.models import Event, Report, Tombstone
from pse_reporting.exchange.column_mapping.past_report import PastReport
from pse_reporting.exchange.imports.differences import differences, may_tell_the_same
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.limits import NAME_LENGTH

_NO_SITE = "imported"
_SITE_LENGTH = 40


@dataclass(frozen=True)
class _Stored:
    """What the installation holds under the references that a chunk of rows could get."""

    reports: dict[str, Report]  # Of the events that the importer knows of, by reference.
    unseen: set[str]  # The references of the other events.
    tombstones: set[str]  # The digests of the events that were removed for good.


@dataclass
class Sorted:
    """A chunk of rows, by what the installation holds of each."""

    new: list[PastReport] = field(default_factory=list)  # Each is under the reference that it gets.
    same: list[PastReport] = field(default_factory=list)
    differing: list[tuple[PastReport, list[str]]] = field(default_factory=list)  # Each with what differs.
    removed: list[PastReport] = field(default_factory=list)  # Their events were deleted for good.


class References:
    def __init__(self, reach: Reach) -> None:
        self.problems: list[Problem] = []
        self._known_events = reach.known_events()
        self._changed: dict[str, str] = {}  # The reference of each id that could not be used as it is.

    def stored_as(self, file_id: str) -> str:
        """The reference of the row with this id, among the rows that have been read."""
        return self._changed.get(file_id, file_id)

    def sort(self, chunk: Sequence[PastReport]) -> Sorted:
        """A row with the id of a stored event and another narrative is another event, and gets a problem."""
        stored = self._look_up(chunk)
        rows = Sorted()
        for report in chunk:
            usable = [reference for reference in _candidates(report) if reference not in stored.unseen]
            if not usable:
                self._refuse(report, f"The id “{report.reference}” cannot be used. Give this row another.")
                continue
            possible = [*usable, *earlier_spellings(report.reference)]
            match = _imported_before(report, possible, stored)
            reference = match.event.reference if match else usable[0]
            if reference != report.reference:
                self._changed[report.reference] = reference

            if match:
                differing_in = differences(report, match)
                if differing_in:
                    rows.differing.append((report, differing_in))
                else:
                    rows.same.append(report)
            elif any(_was_deleted(report, candidate, stored) for candidate in possible):
                rows.removed.append(report)
            elif reference in stored.reports:
                message = f"A different report already has the id “{reference}”. Give this one another."
                self._refuse(report, message)
            else:
                rows.new.append(replace(report, reference=reference))
        return rows

    def _look_up(self, chunk: Sequence[PastReport]) -> _Stored:
        references = []
        digests = []
        for report in chunk:
            for reference in [*_candidates(report), *earlier_spellings(report.reference)]:
                references.append(reference)
                digests.append(_tombstone(report, reference))
        events = Event.objects.filter(reference__in=references).exclude(batch__published=False)
        taken = set(events.values_list("reference", flat=True))
        known = Report.objects.filter(event__in=self._known_events.filter(reference__in=taken))
        known = known.select_related("unit__site", "event__unit__site")
        known = known.prefetch_related("event__annotations", "event__people")
        reports = {report.event.reference: report for report in known}
        return _Stored(
            reports=reports,
            unseen=taken.difference(reports),
            tombstones=set(Tombstone.objects.in_bulk(digests)),
        )

    def _refuse(self, report: PastReport, message: str) -> None:
        self.problems.append(report.row.problem("id", message))


def earlier_spellings(file_id: str) -> list[str]:
    """Release 0.1.0 stored the id 17 as "17.0" if the file wrote it so."""
    return [f"{file_id}.0"] if file_id.isdigit() else []


def _candidates(report: PastReport) -> tuple[str, str]:
    """The row's own id, and the same with its site added."""
    site = report.place.site[:_SITE_LENGTH] if report.place else _NO_SITE
    suffix = f" ({site})"
    with_site = report.reference[: NAME_LENGTH - len(suffix)] + suffix
    return report.reference, with_site


def _imported_before(report: PastReport, references: list[str], stored: _Stored) -> Report | None:
    for reference in references:
        candidate = stored.reports.get(reference)
        if candidate and may_tell_the_same(report.fields["narrative"], candidate.narrative):
            return candidate
    return None


def _was_deleted(report: PastReport, reference: str, stored: _Stored) -> bool:
    """Redaction leaves a tombstone too, but its event is still here for the row to be compared with."""
    digest = _tombstone(report, reference)
    if digest not in stored.tombstones:
        return False
    survivor = stored.reports.get(reference)
    return not survivor or digest != Tombstone.digest_of(reference, survivor.occurred_on, survivor.filed_on)


def _tombstone(report: PastReport, reference: str) -> str:
    return Tombstone.digest_of(reference, report.fields["occurred_on"], report.fields["filed_on"])
