"""Which rows are new, and the reference that each gets.

An id that belongs to an event which the importer cannot see is no clash: the row's site is added to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ontology.tables import Problem
from pse_reporting.events.models import Event, Report, Tombstone
from pse_reporting.exchange.column_mapping.past_reports import PastReport
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.limits import NAME_LENGTH

_NO_SITE = "imported"
_SITE_LENGTH = 40


@dataclass(frozen=True)
class _Stored:
    """What the installation holds under the references that a chunk of rows could get."""

    narratives: dict[str, str]  # Of the events that the importer knows of, by reference.
    unseen: set[str]  # The references of the other events.
    tombstones: set[str]  # The digests of the events that were removed for good.


class References:
    def __init__(self, reach: Reach) -> None:
        self.problems: list[Problem] = []
        self._known_events = reach.known_events()
        self._changed: dict[str, str] = {}  # The reference of each id that could not be used as it is.

    def stored_as(self, file_id: str) -> str:
        """The reference of the row with this id, among the rows that have been read."""
        return self._changed.get(file_id, file_id)

    def new_among(self, chunk: Sequence[PastReport]) -> list[PastReport]:
        """The rows that are neither stored nor removed for good, each under its reference."""
        stored = self._look_up(chunk)
        new = []
        for report in chunk:
            usable = [reference for reference in _candidates(report) if reference not in stored.unseen]
            if not usable:
                self._refuse(report, f"The id “{report.reference}” cannot be used. Give this row another.")
                continue
            reference = _choose(report, usable, stored.narratives)
            if reference != report.reference:
                self._changed[report.reference] = reference
            if any(_tombstone(report, candidate) in stored.tombstones for candidate in usable):
                continue
            if reference not in stored.narratives:
                new.append(replace(report, reference=reference))
            elif not _tells_the_same(report, stored.narratives[reference]):
                message = f"A different report already has the id “{reference}”. Give this one another."
                self._refuse(report, message)
        return new

    def _look_up(self, chunk: Sequence[PastReport]) -> _Stored:
        references = []
        digests = []
        for report in chunk:
            for reference in _candidates(report):
                references.append(reference)
                digests.append(_tombstone(report, reference))
        events = Event.objects.filter(reference__in=references).exclude(batch__published=False)
        taken = set(events.values_list("reference", flat=True))
        known = Report.objects.filter(event__in=self._known_events.filter(reference__in=taken))
        narratives = dict(known.values_list("event__reference", "narrative"))
        return _Stored(
            narratives=narratives,
            unseen=taken.difference(narratives),
            tombstones=set(Tombstone.objects.in_bulk(digests)),
        )

    def _refuse(self, report: PastReport, message: str) -> None:
        self.problems.append(report.row.problem("id", message))


def _candidates(report: PastReport) -> tuple[str, str]:
    """The row's own id, and the same with its site added."""
    site = report.place.site[:_SITE_LENGTH] if report.place else _NO_SITE
    suffix = f" ({site})"
    with_site = report.reference[: NAME_LENGTH - len(suffix)] + suffix
    return report.reference, with_site


def _choose(report: PastReport, usable: list[str], narratives: dict[str, str]) -> str:
    """The reference that an earlier import gave the same row, or else the first."""
    for reference in usable:
        if reference in narratives and _tells_the_same(report, narratives[reference]):
            return reference
    return usable[0]


def _tells_the_same(report: PastReport, narrative: str) -> bool:
    return bool(report.fields["narrative"].split() == narrative.split())


def _tombstone(report: PastReport, reference: str) -> str:
    return Tombstone.digest_of(reference, report.fields["occurred_on"], report.fields["filed_on"])
