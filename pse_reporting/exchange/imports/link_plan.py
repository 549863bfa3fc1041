"""Working out which event each row with a `duplicate_of` counts under, before anything is written."""

from collections import defaultdict
from dataclasses import dataclass

from pse_reporting.exchange.column_mapping.denials import says_nothing
from pse_reporting.exchange.column_mapping.past_report import PastReport, name_of_row
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.imports.references import References, earlier_spellings


@dataclass(frozen=True)
class WantedLink:
    row: str  # Where it is in the file.
    named_id: str


class LinkPlanner:
    """A duplicate of a duplicate counts under the event at the end of the chain, whatever the rows' order."""

    def __init__(self, reach: Reach, references: References) -> None:
        self._reach = reach
        self._references = references
        self._new: set[str] = set()
        self._uncounted: set[str] = set()  # These are set aside, or are good care.
        self._good_care: set[str] = set()
        self._wanted: dict[str, WantedLink] = {}  # By the reference of the report that wants it.

    def note(self, report: PastReport) -> None:
        """Call this for each new report."""
        self._new.add(report.reference)
        if report.is_good_care:
            self._good_care.add(report.reference)
        if report.handling["set_aside"] or report.is_good_care:
            self._uncounted.add(report.reference)
        if report.duplicate_of:
            self._wanted[report.reference] = WantedLink(name_of_row(report.row), report.duplicate_of)

    def plan(self) -> tuple[dict[str, list[str]], list[WantedLink]]:
        """The references of the reports to link, by that of their event, and the links that must fail."""
        targets, unmade = self._targets()
        links = defaultdict(list)
        for reference, end in _ends_of_chains(targets).items():
            if end in self._uncounted:
                unmade.append(self._wanted[reference])
            else:
                links[end].append(reference)
        return dict(links), unmade

    def _targets(self) -> tuple[dict[str, str], list[WantedLink]]:
        """The reference that each report points to, and the links that point to nothing that counts."""
        stored = self._counted_events()
        targets = {}
        unmade = []
        for reference, link in self._wanted.items():
            named = self._references.stored_as(link.named_id)
            leads_nowhere = named in self._uncounted and named not in self._wanted
            if named == reference:
                continue  # Some systems give the first report of a group its own id.
            if reference in self._good_care:  # It is never linked.
                if not says_nothing(link.named_id):
                    unmade.append(link)
            elif named in self._new and not leads_nowhere:
                targets[reference] = named
            elif named in stored:
                targets[reference] = stored[named]
            elif not says_nothing(link.named_id):
                unmade.append(link)
        return targets, unmade

    def _counted_events(self) -> dict[str, str]:
        """For each stored event that a row names, the reference of the event that it counts as."""
        named = {self._references.stored_as(link.named_id) for link in self._wanted.values()} - self._new
        spellings = {name: [name, *earlier_spellings(name)] for name in named}
        in_reach = self._reach.events()
        sought = [spelling for of_a_name in spellings.values() for spelling in of_a_name]
        events = in_reach.select_related("duplicate_of").in_bulk(sought, field_name="reference")
        counted_in_reach = in_reach.in_bulk([event.counted_as.pk for event in events.values()])
        counted = {}
        for name, of_a_name in spellings.items():
            found = [events[spelling].counted_as for spelling in of_a_name if spelling in events]
            if found and found[0].is_counted and found[0].pk in counted_in_reach:
                counted[name] = found[0].reference
        return counted


def _ends_of_chains(targets: dict[str, str]) -> dict[str, str]:
    """Where each reference leads. Of rows that name each other, the first to be met is the event."""
    ends: dict[str, str] = {}
    for start in targets:
        chain: set[str] = set()
        current = start
        while current in targets and current not in ends and current not in chain:
            chain.add(current)
            current = targets[current]
        ends.update(dict.fromkeys(chain, ends.get(current, current)))
    return {reference: ends[reference] for reference in targets if ends[reference] != reference}
