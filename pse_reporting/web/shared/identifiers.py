"""Showing identifiers for a person to replace or keep, before words go to a wider audience."""

import hashlib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from narrative.identifiers import Identifier, pieces, replaced
from pse_reporting.matching.text.queries import identifier_finder


@dataclass(frozen=True)
class Marked:
    label: str
    text: str
    identifiers: list[Identifier]

    @classmethod
    def each_of(cls, texts: Mapping[str, str]) -> list["Marked"]:
        """By label."""
        find = identifier_finder()
        return [cls(label, text, find(text)) for label, text in texts.items()]

    def key(self, identifier: Identifier) -> str:
        """Of the words too, so that a choice never lands on others after an edit."""
        return hashlib.sha256(f"{self.label} {identifier.span} {identifier.text}".encode()).hexdigest()[:12]

    @property
    def pieces(self) -> list[tuple[str, Identifier | None, str]]:
        return [
            (words, each, self.key(each) if each else "")
            for words, each in pieces(self.text, self.identifiers)
        ]

    def keeping(self, keys: Container[str]) -> str:
        return replaced(self.text, [each for each in self.identifiers if self.key(each) not in keys])


def keys_of(texts: Iterable[Marked]) -> list[str]:
    return [marked.key(each) for marked in texts for each in marked.identifiers]
