"""How our terms correspond to the classes of outside schemes, read and written as SSSOM/TSV."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from importlib.resources import files
from typing import Any
from urllib.parse import quote, unquote
from uuid import NAMESPACE_URL, uuid5

import yaml
from bs4.dammit import UnicodeDammit

from ontology.graph import Taxonomy
from ontology.tables import Problem, Row, TableError, Writable, read_table, write_table
from ontology.taxonomy_csv import starter_taxonomy
from ontology.text import squash

MAX_FIELD_LENGTH = 250

# Neither scheme publishes URIs for its classes, so these bases are our own.
AHRQ = "urn:pse-reporting:ahrq-common-formats:1.2:"
ICPS = "urn:pse-reporting:who-icps:1.1:"
SYSTEMS: dict[str, str] = {AHRQ: "AHRQ Common Formats", ICPS: "WHO ICPS"}

_TERMS = "urn:pse-reporting:term:"
_UNDECLARED = "urn:pse-reporting:scheme:"
_PREFIXES = {"PSE": _TERMS, "AHRQ": AHRQ, "ICPS": ICPS}


class MatchType(StrEnum):
    EXACT = "exactMatch"
    CLOSE = "closeMatch"
    BROAD = "broadMatch"  # the outside class is broader than our term
    NARROW = "narrowMatch"
    RELATED = "relatedMatch"


@dataclass(frozen=True)
class Correspondence:
    axis: str
    code: str
    match: MatchType
    system: str  # the URI base of the outside scheme
    target: str
    target_label: str
    source: str = ""  # who labelled it


# The other predicates that SSSOM recommends are read as the nearest SKOS match.
_PREDICATES = {squash(match): match for match in MatchType} | {
    "equivalentclass": MatchType.EXACT,
    "sameas": MatchType.EXACT,
    "subclassof": MatchType.BROAD,
    "hasdbxref": MatchType.RELATED,
    "seealso": MatchType.RELATED,
}
_SOURCES = ("author_label", "author_id", "creator_label", "creator_id", "mapping_tool", "mapping_tool_id")
_WRITTEN = (
    "subject_id",
    "subject_label",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "author_label",
)
_KNOWN = dict.fromkeys([*_WRITTEN, *_SOURCES, "predicate_modifier"], ())


class _CellError(ValueError):
    """Takes the column and the message."""


def axis_uri(axis: str) -> str:
    return _TERMS + quote(axis, safe="")


def starter_crosswalks() -> list[Correspondence]:
    """Labelled by a model. Neither AHRQ nor WHO has reviewed them."""
    data = (files("ontology") / "starter" / "crosswalks.sssom.tsv").read_bytes()
    return read_sssom(data, starter_taxonomy())


def read_sssom(data: bytes, taxonomy: Taxonomy) -> list[Correspondence]:
    """Our terms are the subjects. Rows that deny a match are skipped, and repeats are read once."""
    header, body = _split_header(data)
    metadata = _read_metadata(header)
    try:
        rows = read_table(body, _KNOWN, ["predicate_id", "object_id"]).rows
    except TableError as error:
        raise _below(header, error.problems) from None

    found: dict[tuple[str, ...], Correspondence] = {}
    problems = []
    for row in rows:
        try:
            if _denies_a_match(row):
                continue
            new = _read_row(row, metadata, taxonomy)
            first = found.setdefault((new.axis, new.code, new.system, new.target), new)
            if first.match != new.match:
                raise _CellError("predicate_id", f"An earlier row gives this pair {first.match}. Keep one.")
        except _CellError as error:
            problems.append(Problem(row.number, *error.args))
    if problems:
        raise _below(header, problems)
    return list(found.values())


def write_sssom(out: Writable, correspondences: Iterable[Correspondence], taxonomy: Taxonomy) -> None:
    prefixes = {base: prefix for prefix, base in _PREFIXES.items()}
    rows = []
    for each in correspondences:
        prefix = prefixes.setdefault(each.system, f"SCHEME{len(prefixes) - len(_PREFIXES) + 1}")
        rows.append(
            [
                f"PSE:{quote(each.axis, safe='')}/{quote(each.code, safe='')}",
                taxonomy[each.axis].terms[each.code].label,
                f"skos:{each.match}",
                f"{prefix}:{quote(each.target, safe='/:')}",
                each.target_label,
                "semapv:UnspecifiedMatching",  # we keep who labelled a match, but not how
                each.source,
            ]
        )
    metadata = {
        "curie_map": {prefix: base for base, prefix in prefixes.items()},
        "mapping_set_id": uuid5(NAMESPACE_URL, repr((prefixes, rows))).urn,
        "license": "https://w3id.org/sssom/license/unspecified",
    }
    for line in yaml.safe_dump(metadata, sort_keys=False).splitlines():
        out.write(f"#{line}\n")
    # By way of write_table, which keeps a spreadsheet from running a label as a formula.
    table = io.StringIO(newline="")
    write_table(table, _WRITTEN, rows)
    table.seek(0)
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(csv.reader(table))


def _split_header(data: bytes) -> tuple[list[str], bytes]:
    """The lines above the table, which may be more than read_table looks through, and the table."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    lines = io.StringIO(text, newline=None).readlines()
    end = 0
    for number, line in enumerate(lines, start=1):
        if line.lstrip(' "').startswith("#"):
            end = number
        elif "predicateid" in squash(line):
            break
    return (lines[:end], "".join(lines[end:]).encode()) if end else ([], data)


def _read_metadata(header: list[str]) -> dict[str, Any]:
    lines = []
    for line in header:
        # A spreadsheet pads these lines with empty cells, and may put quotes round them.
        text = re.sub(r'([\t,;]("")?)+$', "", line.rstrip()).strip()
        if text.startswith('"'):
            text = text[1:].removesuffix('"').replace('""', '"').strip()
        lines.append(text[1:].replace("\xa0", " ").expandtabs() if text.startswith("#") else "")
    try:
        # BaseLoader makes only text, lists and mappings, so a prefix such as NO stays a word.
        metadata = yaml.load("\n".join(lines), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        message = "The lines that start with # are not valid YAML. Correct or remove them."
        raise TableError([Problem(mark.line + 1 if mark else 1, "", message)]) from None
    if not isinstance(metadata, dict):
        return {}
    prefixes = metadata.get("curie_map") or {}
    if not isinstance(prefixes, dict) or not all(
        isinstance(base, str) and re.fullmatch(r"[\w+.-]+:\S*", base) for base in prefixes.values()
    ):
        raise TableError([Problem(1, "", "The curie_map must give one URI for each prefix.")])
    return metadata


def _below(header: list[str], problems: Iterable[Problem]) -> TableError:
    return TableError([replace(each, row=each.row and each.row + len(header)) for each in problems])


def _denies_a_match(row: Row) -> bool:
    modifier = squash(row.value("predicate_modifier"))
    if modifier not in ("", "not"):
        raise _CellError("predicate_modifier", "Write “Not”, or leave this empty.")
    return bool(modifier) or any(squash(row[c]).endswith("notermfound") for c in ("subject_id", "object_id"))


def _read_row(row: Row, metadata: Mapping[str, Any], taxonomy: Taxonomy) -> Correspondence:
    prefixes = metadata.get("curie_map") or {}
    axis, code = _subject(row, prefixes, taxonomy)
    match = _PREDICATES.get(squash(re.split("[:#]", row["predicate_id"])[-1]))
    if match is None:
        raise _CellError("predicate_id", f"Use one of {', '.join(f'skos:{each}' for each in MatchType)}.")
    system, target = _expand(row["object_id"], prefixes)
    if not target:
        raise _CellError("object_id", "Write a prefix, a colon and a code, such as AHRQ:A48.")
    if prefixes and system.startswith(_UNDECLARED) and system not in prefixes.values():
        raise _CellError("object_id", "Add this prefix to the curie_map at the top of the file.")
    source_column, source = _source(row, metadata)
    return Correspondence(
        axis,
        code,
        match,
        _field("object_id", system),
        _field("object_id", unquote(target)),
        _field("object_label", row["object_label"]),
        _field(source_column, source),
    )


def _expand(reference: str, prefixes: Mapping[str, str]) -> tuple[str, str]:
    """The URI base and the local id of a CURIE or a URI. Both are empty for anything else."""
    prefix, _, local = (part.strip() for part in reference.partition(":"))
    if base := prefixes.get(prefix):
        return base, local
    if prefix.lower() == "urn" or local.startswith("//"):
        bases = [base for base in (*prefixes.values(), *_PREFIXES.values()) if reference.startswith(base)]
        base = max(bases, key=len, default=reference[: max(map(reference.rfind, "/#:=")) + 1])
        return base, reference.removeprefix(base)
    if not (local and re.fullmatch(r"[\w.-]+", prefix)):
        return "", ""
    known = {name.upper(): base for name, base in (_PREFIXES | dict(prefixes)).items()}
    return known.get(prefix.upper(), f"{_UNDECLARED}{quote(prefix.lower())}:"), local


def _subject(row: Row, prefixes: Mapping[str, str], taxonomy: Taxonomy) -> tuple[str, str]:
    def named(text: str) -> set[tuple[str, str]]:
        return {(axis.name, term.code) for axis in taxonomy.values() for term in axis.named(text)}

    given, label = row["subject_id"], row["subject_label"]
    base, local = _expand(given, prefixes)
    if base == _TERMS and "/" in local:
        name, _, code = map(unquote, local.partition("/"))
        axes = [taxonomy[name]] if name in taxonomy else [a for a in taxonomy.values() if _same(a.name, name)]
        found = {(axis.name, term.code) for axis in axes for term in axis.named(code)}
    else:
        by_code, by_label = named(given) or named(unquote(local)), named(label)
        found = by_code & by_label if by_code and by_label else by_code or by_label
        if by_code and not found:
            raise _CellError("subject_label", f"“{label}” and “{given}” are different terms.")
    if len(found) == 1:
        return found.pop()
    column = "subject_label" if label and not given else "subject_id"
    if not row[column]:
        raise _CellError(column, "Give the code or the label of a term.")
    problem = "could mean several terms. Write it as PSE:axis/code" if found else "is not in the taxonomy"
    raise _CellError(column, f"“{row[column]}” {problem}.")


def _same(first: str, second: str) -> bool:
    return squash(first) == squash(second)


def _source(row: Row, metadata: Mapping[str, Any]) -> tuple[str, str]:
    """The column that says who labelled the row, and what it says, or else what the header says."""
    for column in _SOURCES:
        if row[column]:
            return column, row[column]
    for slot in _SOURCES:
        if value := metadata.get(slot):
            names = value if isinstance(value, list) else [value]
            return slot, "|".join(name for name in names if isinstance(name, str))
    return "", ""


def _field(column: str, text: str) -> str:
    text = " ".join(text.replace("\0", "").split())
    if len(text) > MAX_FIELD_LENGTH:
        raise _CellError(column, f"Shorten this to {MAX_FIELD_LENGTH} characters. It has {len(text):,}.")
    return text
