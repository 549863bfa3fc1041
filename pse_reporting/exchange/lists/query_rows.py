"""Reading the rows that a command finds matches or suggestions for, which are never stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from ontology import Tags, Taxonomy
from ontology.tables import Problem, Source, TableError, read_table, refusal
from pse_reporting.exchange.spreadsheets.columns import known_columns
from pse_reporting.exchange.spreadsheets.term_cells import read_tags


@dataclass(frozen=True)
class QueryRow:
    id: str
    narrative: str
    tags: Tags


def read_queries(
    data: Source, taxonomy: Taxonomy, required: Sequence[str] = ()
) -> tuple[list[QueryRow], list[str]]:
    """The rows, and the headings that were not understood."""
    known = known_columns(taxonomy)
    table = read_table(data, known, ["id", *required])
    if not any(column == "narrative" or column in taxonomy for column in table.columns):
        axes = ", ".join(taxonomy) or "there are none yet"
        raise refusal(f"No column is headed “narrative” or with an axis ({axes}).")
    problems: list[Problem] = []
    queries = []
    for row in table.rows:
        if not row["id"]:
            problems.append(row.problem("id", "Give each row an id."))
        tags = read_tags(row, taxonomy, problems)
        queries.append(QueryRow(row["id"], row["narrative"], tags))
    if problems:
        raise TableError(problems)
    unknown_headings = [column for column in table.columns if column not in known]
    return queries, unknown_headings
