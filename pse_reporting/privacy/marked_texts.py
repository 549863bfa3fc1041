"""Texts with their identifiers marked, for a person to replace or keep before a wider audience reads them."""

import hashlib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from narrative.identifiers import Identifier, pieces, replaced
from pse_reporting.matching.text.identifiers import identifier_finder

_KEY_LENGTH = 12


@dataclass(frozen=True)
class Marked:
    """A text, with the identifiers that were found in it."""

    label: str
    text: str
    identifiers: list[Identifier]

    @classmethod
    def each_of(cls, texts: Mapping[str, str]) -> list["Marked"]:
        """`texts` has each text under its label."""
        find = identifier_finder()
        return [cls(label, text, find(text)) for label, text in texts.items()]

    def key(self, identifier: Identifier) -> str:
        """It depends on the words too, so that a choice never lands on others after an edit."""
        basis = f"{self.label} {identifier.span} {identifier.text}"
        return hashlib.sha256(basis.encode()).hexdigest()[:_KEY_LENGTH]

    @property
    def pieces(self) -> list[tuple[str, Identifier | None, str]]:
        return [
            (words, identifier, self.key(identifier) if identifier else "")
            for words, identifier in pieces(self.text, self.identifiers)
        ]

    def keeping(self, keys: Container[str]) -> str:
        """The text, with every identifier replaced but those whose keys are given."""
        return replaced(self.text, [found for found in self.identifiers if self.key(found) not in keys])


def keys_of(texts: Iterable[Marked]) -> list[str]:
    keys = []
    for marked in texts:
        keys += [marked.key(identifier) for identifier in marked.identifiers]
    return keys
