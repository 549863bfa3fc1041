"""The lines of YAML, each after a #, that stand above the table of an SSSOM file."""

import io
import re
from dataclasses import dataclass
from typing import Any

import yaml

from ontology.tables import Problem, Source, TableError, TableFile
from ontology.text import squash

_EMPTY_CELLS_AT_THE_END = re.compile(r'([\t,;]("")?)+$')
_URI = re.compile(r"[\w+.-]+:\S*")


@dataclass(frozen=True)
class Metadata:
    """What stands above the table. It takes the number of those lines, and their values by name."""

    line_count: int
    slots: dict[str, Any]

    @property
    def prefixes(self) -> dict[str, str]:
        """Return the URI base of each prefix that the file declares."""
        return self.slots.get("curie_map") or {}


def split_metadata(data: Source) -> tuple[Metadata, TableFile]:
    """Take an SSSOM file, and return its metadata and its table. Raises TableError.

    They are split because the metadata may have more lines than `read_table` looks through for a header.
    """
    file = TableFile.of(data)
    lines = io.StringIO(file.text, newline=None).readlines()
    line_count = 0
    for number, line in enumerate(lines, start=1):
        if line.lstrip(' "').startswith("#"):
            line_count = number
        elif squash("predicate_id") in squash(line):
            break
    metadata = Metadata(line_count, _parse_slots(lines[:line_count]))
    if not _are_uris(metadata.prefixes):
        raise TableError([Problem(1, "", "The curie_map must give one URI for each prefix.")])
    return metadata, file.rest("".join(lines[line_count:]), rows_above=line_count)


def _parse_slots(lines: list[str]) -> dict[str, Any]:
    text = "\n".join(_as_yaml(line) for line in lines)
    try:
        # BaseLoader makes only text, lists and dictionaries, so a prefix such as NO stays a word.
        slots = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        message = "The lines that start with # are not valid YAML. Correct or remove them."
        raise TableError([Problem(_line_of(error), "", message)]) from None
    if not isinstance(slots, dict):
        return {}
    return slots


def _as_yaml(line: str) -> str:
    # A spreadsheet pads these lines with empty cells, and may put quotes round them.
    text = _EMPTY_CELLS_AT_THE_END.sub("", line.rstrip()).strip()
    if text.startswith('"'):
        text = text[1:].removesuffix('"').replace('""', '"').strip()
    if not text.startswith("#"):
        return ""
    return text.removeprefix("#").replace("\N{NO-BREAK SPACE}", " ").expandtabs()


def _line_of(error: Exception) -> int:
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        return error.problem_mark.line + 1
    return 1


def _are_uris(prefixes: object) -> bool:
    if not isinstance(prefixes, dict):
        return False
    return all(isinstance(base, str) and _URI.fullmatch(base) for base in prefixes.values())
