"""What an import would do, or has done, in figures and in sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.utils.text import Truncator

from pse_reporting.exchange.column_mapping.past_report import PastReport, name_of_row
from pse_reporting.exchange.imports.link_plan import WantedLink
from pse_reporting.exchange.imports.references import Sorted

_MOST_EXAMPLES = 10
_LONGEST_QUOTATION = 60


@dataclass
class Summary:
    """An upload stores these fields by name."""

    new: int = 0
    already_here: int = 0
    differing: int = (
        0  # They have the id and narrative of a stored event, and state something else otherwise.
    )
    removed: int = 0  # Their events were deleted for good.
    joined_rows: int = 0
    joined_events: int = 0
    losing: int = 0  # Rows, of which each loses one value or more.
    losing_by_column: dict[str, int] = field(default_factory=dict)
    set_aside: int = 0
    at_stated_site: int = 0  # The mapping would have put them at another.
    new_terms: int = 0
    new_units: int = 0
    batch: int | None = None
    kept_columns: list[str] = field(default_factory=list)
    unknown_people: list[str] = field(default_factory=list)  # Usernames in `kept_from` with no account.
    hides_exclusions: bool = False
    unmade_links: int = 0
    additions_wait: bool = False  # They wait for an administrator.
    file_remarks: list[str] = field(default_factory=list)  # What the reader of an upload said of it.
    # The first cases of each finding, by where they are. Each has a quotation from the file, or "".
    examples: dict[str, dict[str, str]] = field(default_factory=dict)

    def count(self, rows: Sorted) -> None:
        self.new += len(rows.new)
        self.already_here += len(rows.same)
        self.differing += len(rows.differing)
        self.removed += len(rows.removed)
        for report, names in rows.differing:
            self._note("differing", f"{name_of_row(report.row)} in {', '.join(names)}", report.reference)
        for report in rows.removed:
            self._note("removed", name_of_row(report.row), report.reference)
        for report in rows.new:
            self._count_new(report)

    def count_unmade_links(self, links: Iterable[WantedLink]) -> None:
        for link in links:
            self.unmade_links += 1
            self._note("unmade_links", link.row, link.named_id)

    def forget_quotations(self) -> None:
        """A finished import's summary outlasts its file, and retention does not reach it."""
        self.examples = {finding: dict.fromkeys(cases, "") for finding, cases in self.examples.items()}

    def remarks(self) -> list[str]:
        """What the importer must know, beyond the figures."""
        return [
            *self.file_remarks,
            *self._on_stored_events(),
            *self._on_new_events(),
            *self._on_restrictions(),
        ]

    def _count_new(self, report: PastReport) -> None:
        where = name_of_row(report.row)
        if report.row_count > 1:
            self.joined_rows += report.row_count
            self.joined_events += 1
            self._note("joined", f"from {where}", report.reference)
        if report.handling["set_aside"]:
            self.set_aside += 1
            self._note("set_aside", where, report.handling["set_aside"])
        if report.has_meaning_at_another_site:
            self.at_stated_site += 1
            self._note("at_stated_site", where)
        if report.hides_exclusions:
            self.hides_exclusions = True
        for text, meant in report.translations:
            self._note("translations", f"“{_shortened(text)}” as “{_shortened(meant)}”")
        self.losing += len({name_of_row(loss.row) for loss in report.losses})
        for row, heading in report.losses:
            self.losing_by_column[heading] = self.losing_by_column.get(heading, 0) + 1
            self._note("losing", f"{name_of_row(row)}, column “{heading}”", row[heading])

    def _note(self, finding: str, where: str, quotation: str = "") -> None:
        cases = self.examples.setdefault(finding, {})
        if len(cases) < _MOST_EXAMPLES:
            cases[where] = _shortened(quotation)

    def _cases(self, finding: str) -> str:
        """A sentence that names them, after a space. A summary of release 0.1.0 has none."""
        cases = self.examples.get(finding, {})
        if not cases:
            return ""
        named = [f"{where} (“{quotation}”)" if quotation else where for where, quotation in cases.items()]
        opening = "Among them" if len(cases) == _MOST_EXAMPLES else "See"
        return f" {opening}: {'; '.join(named)}."

    def _on_stored_events(self) -> Iterator[str]:
        if self.differing:
            yield (
                f"Rows that differ from the stored event with their id: {self.differing:,}. "
                "An import changes no stored event, so make each change on the event's page."
                f"{self._cases('differing')}"
            )
        if self.removed:
            yield (
                f"Rows left out, since their events were deleted for good: {self.removed:,}."
                f"{self._cases('removed')}"
            )

    def _on_new_events(self) -> Iterator[str]:
        if self.losing:
            columns = ", ".join(f"{rows:,} in “{heading}”" for heading, rows in self.losing_by_column.items())
            yield (
                f"Rows that lose a value: {self.losing:,} ({columns}). "
                f"The file's words are kept as text, and count in no figure.{self._cases('losing')}"
            )
        if self.joined_rows:
            events = "1 event" if self.joined_events == 1 else f"{self.joined_events:,} events"
            yield (
                f"{self.joined_rows:,} rows that share an id are joined into {events}, "
                f"with all their texts and the worst harm.{self._cases('joined')}"
            )
        if self.unmade_links:
            yield (
                f"Reports that could not be linked to the event which they name: {self.unmade_links:,}. "
                "That event is missing or set aside, so each counts as an event of its own."
                f"{self._cases('unmade_links')}"
            )
        if self.set_aside:
            yield (
                f"Reports that the file sets aside, and that count in no figure: {self.set_aside:,}."
                f"{self._cases('set_aside')}"
            )
        if "translations" in self.examples:
            yield f"The mapping gives some harms or units another meaning.{self._cases('translations')}"
        if self.at_stated_site:
            yield (
                f"Reports that the mapping would move to another site: {self.at_stated_site:,}. "
                f"They keep the site and unit that they state.{self._cases('at_stated_site')}"
            )
        if self.additions_wait:
            yield (
                "The reports count under their new units and terms at once. "
                "The report form offers those only when an administrator has accepted them."
            )

    def _on_restrictions(self) -> Iterator[str]:
        if self.unknown_people:
            yield (
                "The file keeps events from people who have no account here: "
                f"{', '.join(self.unknown_people)}. Such an event is kept from its unit's managers, "
                "and from any account that later gets that username."
            )
        if self.hides_exclusions:
            yield (
                "This is a manager's export, which does not say whom its events are kept from. "
                "To keep those restrictions, import an officer's export instead."
            )


def _shortened(text: str) -> str:
    return Truncator(text).chars(_LONGEST_QUOTATION)
