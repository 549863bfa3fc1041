"""What a pack says, in the one form from which its page, its Word file and its frozen copy are made."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from pse_reporting.insights.trends.control_limits import Trend


class About(StrEnum):
    """What an entry tells of, which decides who may read it later."""

    EVENT = "event"
    ACTION = "action"
    REVIEW = "review"
    CLUSTER = "cluster"


@dataclass(frozen=True)
class Cell:
    text: str
    tone: str = ""  # A badge's tone. The text says the same in words.
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One row of a table. Only `words` holds what a person wrote."""

    name: str = ""
    words: str = ""
    harm: str = ""
    details: str = ""  # A day and a unit, which could point to a patient.
    cells: list[Cell] = field(default_factory=list)
    about: About | None = None
    key: int | None = None  # The id of what it is about.
    may_open: bool = True
    query: str = ""  # It lists the events that the entry counts.

    @property
    def title(self) -> str:
        return self.name or self.words

    @property
    def summary(self) -> str:
        return self.words if self.name else ""


@dataclass(frozen=True, kw_only=True)
class Table:
    key: str
    title: str
    note: str = ""
    query: str = ""
    columns: list[str]  # The first heads the entries' titles, and the others their cells.
    entries: list[Entry]
    if_empty: str
    is_for_officers: bool = False


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    note: str = ""
    query: str | None = None  # It lists the events that the figure counts.


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    query: str  # With a point's own filter, it lists that point's events.
    trend: Trend


@dataclass(frozen=True, kw_only=True)
class Document:
    title: str
    facts: list[str]  # The place, the period and who prepared it.
    tracker: Table
    figures: list[Figure]
    note_on_figures: str
    charts: list[Chart]
    tables: list[Table]
    commentary: str = ""
    decisions: str = ""

    def every_table(self) -> Iterator[Table]:
        yield self.tracker
        yield from self.tables

    def with_tables(self, tables: list[Table]) -> "Document":
        """They are in the order of `every_table`."""
        tracker, *others = tables
        return replace(self, tracker=tracker, tables=others)

    def for_executives(self) -> "Document":
        """Without any event's unit or day, or the words of an action or a review. No list opens for them."""
        tables = [_without_details(table) for table in self.every_table() if not table.is_for_officers]
        figures = [replace(figure, query=None) for figure in self.figures]
        return replace(self.with_tables(tables), figures=figures)


def _without_details(table: Table) -> Table:
    entries = [replace(entry, details="", key=None, may_open=False, query="") for entry in table.entries]
    return replace(table, entries=entries, query="")
