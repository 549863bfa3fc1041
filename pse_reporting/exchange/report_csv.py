"""Reading a file of past reports. The whole file is checked before anything is written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db.models import TextChoices

from ontology import Tags, Taxonomy
from ontology.tables import Problem, Row, TableError, read_table
from ontology.text import squash
from pse_reporting.accounts.models import Installation, today
from pse_reporting.events.models import EARLIEST_DAY, Affected, Harm, Kind
from pse_reporting.exchange.columns import headings, known_columns, read_tags
from pse_reporting.exchange.dates import DateOrder, Moment, order_of, read_clock, read_moment
from pse_reporting.exchange.places import Place, Places
from pse_reporting.limits import NAME_LENGTH, TEXT_LENGTH
from pse_reporting.taxonomy.models import Question

T = TypeVar("T")

_TEXTS = {
    "narrative": TEXT_LENGTH,
    "immediate_action": TEXT_LENGTH,
    "prevention": TEXT_LENGTH,
    "patient_reference": NAME_LENGTH,
}
_YES_NO = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)


def _spellings(choices: type[TextChoices], **more: str) -> dict[str, str]:
    return {squash(str(text)): value for value, label in choices.choices for text in (value, label)} | more


_CHOICES = {
    "kind": _spellings(Kind),
    "affected": _spellings(Affected, none="nobody", noone="nobody"),
    "harm": _spellings(Harm, low="mild", lowharm="mild", minor="mild", fatal="death", notknown="unknown"),
}


@dataclass(frozen=True)
class PastReport:
    row: int
    reference: str
    place: Place | None
    fields: Mapping[str, Any]  # of `Report`
    tags: Tags
    reporter: str = ""
    answers: Mapping[Question, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ReportFile:
    reports: list[PastReport]
    other_columns: list[str]


def read_reports(data: bytes, taxonomy: Taxonomy, date_order: DateOrder | None = None) -> ReportFile:
    known = known_columns(taxonomy)
    table = read_table(data, known, ["id", "narrative"])
    others = [column for column in table.columns if column not in known and column not in _questions()]
    reader = _RowReader(taxonomy, table.rows, others, date_order)
    first_with_id: dict[str, Row] = {}
    reports = []
    for row in table.rows:
        first = first_with_id.setdefault(row["id"], row)
        if first is row or not row["id"]:
            reports.append(reader.read(row))
        elif first.cells != row.cells:
            reader.problems.append(Problem(row.number, "id", f"“{row['id']}” is also in row {first.number}."))
    if reader.problems:
        raise TableError(reader.problems)
    return ReportFile(reports, others)


def _questions() -> dict[str, Question]:
    return {str(question): question for question in Question.objects.select_related("term")}


class _RowReader:
    def __init__(
        self, taxonomy: Taxonomy, rows: list[Row], others: list[str], order: DateOrder | None
    ) -> None:
        self.problems: list[Problem] = []
        self._taxonomy = taxonomy
        self._others = others
        self._questions = _questions()
        self._heading = headings(taxonomy)
        self._places = Places()
        self._zone, self._today = Installation.current().zone, today()
        self._order = order or order_of(
            row[self._heading[f]] for row in rows for f in ("occurred_on", "filed_on")
        )

    def read(self, row: Row) -> PastReport:
        tags = read_tags(row, self._taxonomy, self.problems)
        if not 0 < len(row["id"]) <= NAME_LENGTH:
            self.problems.append(Problem(row.number, "id", f"Give an id of 1 to {NAME_LENGTH} characters."))
        if not row["narrative"] and not tags:
            self.problems.append(Problem(row.number, "narrative", "Say what happened, or give terms."))
        fields: dict[str, Any] = {name: row[self._heading[name]] for name in _TEXTS}
        self.problems += [
            Problem(row.number, self._heading[name], f"Shorten this to {limit:,} characters.")
            for name, limit in _TEXTS.items()
            if len(fields[name]) > limit
        ]
        fields |= {name: self._choice(row, name, spellings) or "" for name, spellings in _CHOICES.items()}
        occurred, filed = (
            self._cell(row, "occurred_on", self._moment),
            self._cell(row, "filed_on", self._moment),
        )
        fields |= {
            "occurred_on": occurred and occurred.day,
            "occurred_at": self._cell(row, "occurred_at", read_clock) or (occurred and occurred.clock),
            "approximate": bool(
                self._choice(row, "approximate", _YES_NO) or (occurred and occurred.approximate)
            ),
            "filed_on": filed and filed.day,
            "officers_only": bool(self._choice(row, "officers_only", _YES_NO)),
            "other_columns": {column: row[column] for column in self._others if row[column]},
        }
        place = self._cell(
            row, "unit", lambda unit: self._places.locate(row.value(self._heading["site"]), unit)
        )
        answers = {question: row[heading] for heading, question in self._questions.items() if row[heading]}
        return PastReport(
            row.number,
            row["id"],
            place,
            fields,
            tags,
            row.value(self._heading["reporter"])[:NAME_LENGTH],
            answers,
        )

    def _cell(self, row: Row, name: str, read: Callable[[str], T]) -> T | None:
        try:
            return read(text) if (text := row.value(self._heading[name])) else None
        except ValueError as error:
            self.problems.append(Problem(row.number, self._heading[name], str(error)))
            return None

    def _choice(self, row: Row, name: str, spellings: Mapping[str, T]) -> T | None:
        def read(text: str) -> T:
            if squash(text) not in spellings:
                allowed = (
                    ("yes", "no") if spellings is _YES_NO else dict.fromkeys(map(str, spellings.values()))
                )
                raise ValueError(f"“{text[:100]}” is not one of: {', '.join(allowed)}.")
            return spellings[squash(text)]

        return self._cell(row, name, read)

    def _moment(self, text: str) -> Moment | None:
        if squash(text) in ("unknown", "notknown"):
            return None
        moment = read_moment(text, self._order, self._zone, self._today)
        if not EARLIEST_DAY <= moment.day <= self._today:
            raise ValueError(
                f"“{text}” reads as {moment.day}, which is not between {EARLIEST_DAY.year} and today."
            )
        return moment
