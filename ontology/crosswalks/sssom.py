"""Reading correspondences from SSSOM/TSV, which is also how the starter crosswalks are kept."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import quote, unquote

from ontology.crosswalks.correspondences import (
    KNOWN_PREFIXES,
    MAX_FIELD_LENGTH,
    OWN_TERMS,
    Correspondence,
    MatchType,
)
from ontology.crosswalks.sssom_metadata import Metadata, split_metadata
from ontology.crosswalks.sssom_writing import WRITTEN_COLUMNS
from ontology.graph import Axis, Taxonomy
from ontology.tables import Problem, Row, Source, TableError, read_table
from ontology.taxonomy_csv import starter_taxonomy
from ontology.text import squash

_UNDECLARED_SCHEMES = "urn:pse-reporting:scheme:"
_MATCH_OF_PREDICATE = {
    "exactmatch": MatchType.EXACT,
    "closematch": MatchType.CLOSE,
    "broadmatch": MatchType.BROAD,
    "narrowmatch": MatchType.NARROW,
    "relatedmatch": MatchType.RELATED,
    # The other predicates that SSSOM recommends are read as the nearest SKOS match.
    "equivalentclass": MatchType.EXACT,
    "sameas": MatchType.EXACT,
    "subclassof": MatchType.BROAD,
    "hasdbxref": MatchType.RELATED,
    "seealso": MatchType.RELATED,
}
_LIST_SEPARATORS = "|;\n,"
# A code can have a space, so that parts two references only where a prefix follows it.
_BETWEEN_REFERENCES = re.compile(rf"[{_LIST_SEPARATORS}]|\s(?=[A-Za-z][\w.-]*:)")
_SOURCES = ("author_label", "author_id", "creator_label", "creator_id", "mapping_tool", "mapping_tool_id")
_KNOWN_COLUMNS = dict.fromkeys([*WRITTEN_COLUMNS, *_SOURCES, "predicate_modifier"], ())


class _Subject(NamedTuple):
    axis: str
    code: str


class _CellError(ValueError):
    def __init__(self, column: str, message: str) -> None:
        super().__init__(message)
        self.column = column


def starter_crosswalks() -> list[Correspondence]:
    """Take nothing, and return the starter terms' links to AHRQ's and WHO's classes.

    They are model-labelled, and neither body has reviewed them.
    """
    file = files("ontology") / "starter" / "crosswalks.sssom.tsv"
    return read_sssom(file.read_bytes(), starter_taxonomy())


def read_sssom(data: Source, taxonomy: Taxonomy) -> list[Correspondence]:
    """Take an SSSOM file and the taxonomy of its subjects, and return its correspondences.

    Rows that deny a match are skipped, and repeats are read once. A bad file raises TableError.
    """
    metadata, table = split_metadata(data)
    try:
        rows = read_table(table, _KNOWN_COLUMNS, required=["predicate_id", "object_id"]).rows
        return _read_rows(rows, metadata, taxonomy)
    except TableError as error:
        raise TableError([_in_whole_file(problem, metadata) for problem in error.problems]) from None


def _in_whole_file(problem: Problem, metadata: Metadata) -> Problem:
    if problem.row is None:
        return problem
    return replace(problem, row=problem.row + metadata.line_count)


def _read_rows(rows: list[Row], metadata: Metadata, taxonomy: Taxonomy) -> list[Correspondence]:
    by_pair: dict[tuple[str, ...], Correspondence] = {}
    problems = []
    for row in rows:
        try:
            if _denies_a_match(row):
                continue
            correspondences = _read_row(row, metadata, taxonomy)
        except _CellError as error:
            problems.append(row.problem(error.column, str(error)))
            continue
        for new in correspondences:
            first = by_pair.setdefault((new.axis, new.code, new.system, new.target), new)
            if first.match != new.match:
                message = f"An earlier row gives this pair {first.match}. Keep one."
                problems.append(row.problem("predicate_id", message))
    if problems:
        raise TableError(problems)
    return list(by_pair.values())


def _denies_a_match(row: Row) -> bool:
    modifier = squash(row.value("predicate_modifier"))
    if modifier == "not":
        return True
    if modifier:
        raise _CellError("predicate_modifier", "Write “Not”, or leave this empty.")
    return any(squash(row[column]).endswith("notermfound") for column in ("subject_id", "object_id"))


def _read_row(row: Row, metadata: Metadata, taxonomy: Taxonomy) -> list[Correspondence]:
    """One for each target."""
    subject = _subject(row, metadata.prefixes, taxonomy)
    match = _match(row)
    source_column, source = _source(row, metadata)
    references = _references_in(row["object_id"]) or [""]
    correspondences = []
    for reference, label in zip(references, _object_labels(row, len(references)), strict=True):
        system, target = _object(reference, metadata.prefixes)
        correspondence = Correspondence(
            axis=subject.axis,
            code=subject.code,
            match=match,
            system=_checked_text("object_id", system),
            target=_checked_text("object_id", unquote(target)),
            target_label=_checked_text("object_label", label),
            source=_checked_text(source_column, source),
        )
        correspondences.append(correspondence)
    return correspondences


def _references_in(cell: str) -> list[str]:
    references = [reference.strip() for reference in _BETWEEN_REFERENCES.split(cell)]
    return [reference for reference in references if reference]


def _object_labels(row: Row, count: int) -> list[str]:
    """A label for each of the row's targets. A label can have a comma, so commas are tried last."""
    cell = row["object_label"]
    if count == 1 or not cell:
        return [cell] * count
    for separator in _LIST_SEPARATORS:
        labels = cell.split(separator)
        if len(labels) == count:
            return labels
    raise _CellError("object_label", f"Give a label for each of the {count} targets, with “|” between them.")


def _subject(row: Row, prefixes: Mapping[str, str], taxonomy: Taxonomy) -> _Subject:
    possible = _possible_subjects(row, prefixes, taxonomy)
    if len(possible) == 1:
        return possible.pop()
    has_only_a_label = row["subject_label"] and not row["subject_id"]
    column = "subject_label" if has_only_a_label else "subject_id"
    if not row[column]:
        raise _CellError(column, "Give the code or the label of a term.")
    if possible:
        raise _CellError(column, f"“{row[column]}” could mean several terms. Write it as PSE:axis/code.")
    raise _CellError(column, f"“{row[column]}” is not in the taxonomy.")


def _possible_subjects(row: Row, prefixes: Mapping[str, str], taxonomy: Taxonomy) -> set[_Subject]:
    reference = row["subject_id"]
    label = row["subject_label"]
    base, local_id = _expand(reference, prefixes)
    if base == OWN_TERMS and "/" in local_id:
        axis_name, code = local_id.split("/", maxsplit=1)
        return _named(unquote(code), _axes_called(unquote(axis_name), taxonomy))

    axes = taxonomy.values()
    by_code = _named(reference, axes) or _named(unquote(local_id), axes)
    if not by_code and len(_references_in(reference)) > 1:
        raise _CellError("subject_id", "Give one term in each row.")
    by_label = _named(label, axes)
    if not (by_code and by_label):
        return by_code or by_label
    if by_code.isdisjoint(by_label):
        raise _CellError("subject_label", f"“{label}” and “{reference}” are different terms.")
    return by_code & by_label


def _axes_called(name: str, taxonomy: Taxonomy) -> list[Axis]:
    if name in taxonomy:
        return [taxonomy[name]]
    return [axis for axis in taxonomy.values() if squash(axis.name) == squash(name)]


def _named(text: str, axes: Iterable[Axis]) -> set[_Subject]:
    return {_Subject(axis.name, term.code) for axis in axes for term in axis.named(text)}


def _match(row: Row) -> MatchType:
    predicate = squash(re.split("[:#]", row["predicate_id"])[-1])
    if predicate not in _MATCH_OF_PREDICATE or len(_references_in(row["predicate_id"])) > 1:
        allowed = ", ".join(f"skos:{match}" for match in MatchType)
        raise _CellError("predicate_id", f"Use one of {allowed}.")
    return _MATCH_OF_PREDICATE[predicate]


def _object(reference: str, prefixes: Mapping[str, str]) -> tuple[str, str]:
    """The other scheme's URI base, and the code of its class."""
    system, target = _expand(reference, prefixes)
    if not target:
        raise _CellError("object_id", "Write a prefix, a colon and a code for each target, such as AHRQ:A48.")
    if prefixes and system.startswith(_UNDECLARED_SCHEMES) and system not in prefixes.values():
        raise _CellError("object_id", "Add this prefix to the curie_map at the top of the file.")
    return system, target


def _expand(reference: str, prefixes: Mapping[str, str]) -> tuple[str, str]:
    """The URI base and the local id of a CURIE or a URI. Both are empty for anything else."""
    prefix, _colon, local_id = reference.partition(":")
    prefix = prefix.strip()
    local_id = local_id.strip()
    if prefix in prefixes:
        return prefixes[prefix], local_id
    if prefix.lower() == "urn" or local_id.startswith("//"):
        base = _base_of_uri(reference, prefixes)
        return base, reference.removeprefix(base)
    if local_id and re.fullmatch(r"[\w.-]+", prefix):
        return _base_of_undeclared(prefix, prefixes), local_id
    return "", ""


def _base_of_uri(uri: str, prefixes: Mapping[str, str]) -> str:
    """The longest known base that it starts with, or else all of it up to its last delimiter."""
    known_bases = [*prefixes.values(), *KNOWN_PREFIXES.values()]
    fitting = [base for base in known_bases if uri.startswith(base)]
    if fitting:
        return max(fitting, key=len)
    last_delimiter = max(uri.rfind(delimiter) for delimiter in "/#:=")
    return uri[: last_delimiter + 1]


def _base_of_undeclared(prefix: str, prefixes: Mapping[str, str]) -> str:
    """It may be a known prefix in another letter case. If not, it gets a base of our own."""
    bases = dict(KNOWN_PREFIXES)
    for declared, base in prefixes.items():
        bases[declared.upper()] = base
    return bases.get(prefix.upper(), f"{_UNDECLARED_SCHEMES}{quote(prefix.lower())}:")


def _source(row: Row, metadata: Metadata) -> tuple[str, str]:
    """The column that says who labelled the row and what it says, or else the same from the metadata."""
    for column in _SOURCES:
        if row[column]:
            return column, row[column]
    for slot in _SOURCES:
        value = metadata.slots.get(slot)
        if value:
            names = value if isinstance(value, list) else [value]
            return slot, "|".join(name for name in names if isinstance(name, str))
    return "", ""


def _checked_text(column: str, text: str) -> str:
    text = " ".join(text.replace("\0", "").split())
    if len(text) > MAX_FIELD_LENGTH:
        raise _CellError(column, f"Shorten this to {MAX_FIELD_LENGTH} characters. It has {len(text):,}.")
    return text
