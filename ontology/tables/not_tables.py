"""Refusing a file that is no table, whatever its name says."""

import re

from ontology.tables.problems import Problem, TableError

TABLE_FORMATS = "CSV, TSV or Excel (.xlsx or .xls)"

_CHARACTERS_QUOTED = 60
_CHARACTERS_SEARCHED = 1_000
_WEB_PAGE = "a web page"
# How each kind of file starts.
_OPENINGS = {
    _WEB_PAGE: r"(?i)<(?:!doctype html|html|head|meta|style|table|body|div)[\s>]|MIME-Version:",
    "an XML file": r"<[?!]|<[\w:.-]+\s+[\w:.-]+\s*=|<[\w:.-]+>\s*<",
    "a PDF": r"%PDF-",
    "a word processor's file": r"\{\\rtf",
    "a JSON file": r'\{\s*"|\[\s*[\[{]',
    "OWL in functional syntax": r"(?:Prefix|Ontology)\s*\(",
    "OWL in Manchester syntax": r"(?:Prefix|Ontology):\s",
    "not text": r"(?:[^\x01-\x08\x10-\x1a]*[\x01-\x08\x10-\x1a]){10}",
}


class NotATableError(TableError):
    """A file is in no format that is read. It takes its text, and those formats as a phrase."""

    def __init__(self, text: str, formats: str = TABLE_FORMATS) -> None:
        kind = other_kind_of_file(text)
        finding = f"This is {kind}, which cannot be read" if kind else "No table was found in this file"
        message = f"{finding}. It starts “{start_of(text)}”. Save it as {formats}."
        super().__init__([Problem(None, "", message)])


def other_kind_of_file(text: str) -> str:
    """Take a file's text, and return what it is, such as "a web page", or "" if it may be a table."""
    opening = text[:_CHARACTERS_SEARCHED].lstrip()
    for kind, pattern in _OPENINGS.items():
        if re.match(pattern, opening):
            return kind
    return ""


def is_web_page(text: str) -> bool:
    """Take a file's text, and return whether it is HTML, as many systems' "Excel" downloads are."""
    return other_kind_of_file(text) == _WEB_PAGE


def start_of(text: str) -> str:
    """Take a file's text, and return its first words on one line, for a message to quote."""
    one_line = " ".join(text[:_CHARACTERS_SEARCHED].split())
    start = one_line[:_CHARACTERS_QUOTED]
    printable = "".join(character if character.isprintable() else "?" for character in start)
    return f"{printable}…" if len(one_line) > len(start) else printable
