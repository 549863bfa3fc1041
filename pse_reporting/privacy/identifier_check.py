"""The check for identifiers that every published field gets."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.db.models import Model

from narrative.identifiers import Identifier
from pse_reporting.declare import Content
from pse_reporting.matching.text.identifiers import identifier_finder
from pse_reporting.privacy.texts import Text, texts_of

_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
# The scheme and a host with no user name, the separators, and a file's suffix.
_NOT_WORDS_OF_AN_ADDRESS = re.compile(
    r"^https?://(?:[^/?#@]*(?=[/?#]|$))?|%20|[/?#&=+_-]|\.\w+$", re.IGNORECASE
)


@dataclass(frozen=True)
class Flagged:
    """A text, and what in it could identify someone."""

    text: Text
    identifiers: list[Identifier]


class UnapprovedError(ValidationError):
    def __init__(self, flagged: list[Flagged], words: Collection[str]) -> None:
        advice = "These could identify someone. Replace or approve them."
        super().__init__({"approved": [advice, *sorted(words)]})
        self.flagged = flagged


def flagged_in(row: Model) -> list[Flagged]:
    find = identifier_finder()
    flagged = []
    for text in texts_of(row, Content.PUBLISHED):
        is_address = _ADDRESS.fullmatch(text.words)
        identifiers = _in_address(text.words, find) if is_address else find(text.words)
        if identifiers:
            flagged.append(Flagged(text, identifiers))
    return flagged


def words_of(flagged: Collection[Flagged]) -> set[str]:
    words: set[str] = set()
    for flagged_text in flagged:
        words.update(identifier.text for identifier in flagged_text.identifiers)
    return words


def require_approval(row: Model, approved: Collection[str]) -> None:
    """`approved` has the flagged words that a person has found to identify no one."""
    flagged = flagged_in(row)
    unapproved = words_of(flagged) - set(approved)
    if unapproved:
        raise UnapprovedError(flagged, unapproved)


def _in_address(address: str, find: Callable[[str], list[Identifier]]) -> list[Identifier]:
    """A link is meant to be an address, so only what its path and its query say can be wrong."""
    as_words = _NOT_WORDS_OF_AN_ADDRESS.sub(_as_many_spaces, address)
    identifiers = []
    for identifier in find(as_words):
        start, end = identifier.span
        identifiers.append(replace(identifier, text=address[start:end]))
    return identifiers


def _as_many_spaces(match: re.Match[str]) -> str:
    """Every other character keeps its place."""
    return " " * len(match[0])
