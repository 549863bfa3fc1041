"""Rows to find matches for. They are never stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from ontology import Tags, Taxonomy
from ontology.tables import Problem, TableError, read_table
from pse_reporting.exchange.spreadsheets.columns import known_columns, read_tags


@dataclass(frozen=True)
class QueryRow:
    id: str
    narrative: str
    tags: Tags


def read_queries(
    data: bytes, taxonomy: Taxonomy, required: Sequence[str] = ()
) -> tuple[list[QueryRow], list[str]]:
    """The rows, and the headings that were not understood."""
    known = known_columns(taxonomy)
    table = read_table(data, known, ["id", *required])
    if not {"narrative", *taxonomy} & set(table.columns):
        axes = ", ".join(taxonomy) or "there are none yet"
        raise TableError([Problem(None, "", f"No column is headed “narrative” or with an axis ({axes}).")])
    problems = [Problem(row.number, "id", "Give each row an id.") for row in table.rows if not row["id"]]
    queries = [
        QueryRow(row["id"], row["narrative"], read_tags(row, taxonomy, problems)) for row in table.rows
    ]
    if problems:
        raise TableError(problems)
    return queries, [column for column in table.columns if column not in known]
