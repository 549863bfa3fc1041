"""Finding the terms that a cell names by code or by label."""

from collections.abc import Sequence

from ontology import Axis, Tags, Taxonomy, Term
from ontology.tables import Problem, Row
from pse_reporting.limits import TERMS_AN_EVENT

TOO_MANY_TERMS = f"A row can have at most {TERMS_AN_EVENT} terms."
LONGEST_VALUE_SHOWN = 100


def read_tags(row: Row, taxonomy: Taxonomy, problems: list[Problem]) -> dict[str, list[str]]:
    """The codes in each column that is headed with an axis's name."""
    tags = {}
    for name, axis in taxonomy.items():
        codes = []
        for item in items_in(row, name, axis):
            try:
                codes += codes_named_by(item, axis)
            except ValueError as error:
                problems.append(row.problem(name, str(error)))
        if codes:
            tags[name] = list(dict.fromkeys(codes))
    if has_too_many_terms(tags):
        problems.append(row.problem("", TOO_MANY_TERMS))
    return tags


def items_in(row: Row, heading: str, axis: Axis) -> Sequence[str]:
    """The items of a cell's list. A term's label is one item, even if it contains ";" or is "N/A"."""
    cell = row[heading]
    if cell and axis.named(cell):
        return [cell]
    if row.value(heading):
        return row.list(heading)
    return []


def codes_named_by(text: str, axis: Axis) -> list[str]:
    """The code of the one term that the text names, or else of each term that it lists with commas."""
    found = axis.named(text)
    if found:
        return [only_code(found, text)]
    return codes_between_commas(text, axis)


def codes_between_commas(text: str, axis: Axis) -> list[str]:
    codes = []
    for part in text.split(","):
        found = axis.named(part.strip())
        if len(found) != 1:
            raise _not_a_term(text)
        codes.append(found[0].code)
    return codes


def only_code(found: list[Term], text: str) -> str:
    """The code of the term that was found for the text. Raises ValueError unless there is just one."""
    if not found:
        raise _not_a_term(text)
    if len(found) > 1:
        raise ValueError(f"“{text[:LONGEST_VALUE_SHOWN]}” names several terms. Give the code.")
    return found[0].code


def has_too_many_terms(tags: Tags) -> bool:
    return sum(len(codes) for codes in tags.values()) > TERMS_AN_EVENT


def _not_a_term(text: str) -> ValueError:
    return ValueError(f"“{text[:LONGEST_VALUE_SHOWN]}” is not a code or label on this axis.")
