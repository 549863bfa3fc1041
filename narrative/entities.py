"""Drugs, devices and conditions in a text: those of a dictionary, and then those that a tagger finds."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files

from narrative.assertions import Assertion, Assertions
from narrative.cotraining import Tagger
from narrative.dictionary import Dictionary, Kind
from narrative.gazetteer import Gazetteer, singular
from narrative.sentences import Span


class EntityKind(StrEnum):
    DRUG = "drug"
    DEVICE = "device"
    CONDITION = "condition"


Named = tuple[EntityKind, str]


@dataclass(frozen=True)
class Entity:
    kind: EntityKind
    name: str
    span: Span
    assertion: Assertion


class EntityFinder:
    def __init__(
        self,
        dictionary: Dictionary,
        taught: Iterable[tuple[str, Named | None]] = (),
        tagger: Tagger | None = None,
    ) -> None:
        """A phrase that is taught as None is no entity."""
        drugs = {
            entry.written.lower(): entry.means.split()
            for entry in dictionary.entries
            if entry.kind == Kind.DRUG
        }
        # A brand's entry starts with its drug's name.
        named = [
            (name, (EntityKind.DRUG, means[0] if means[1:] and means[0] in drugs else name))
            for name, means in drugs.items()
        ]
        self._known: Gazetteer[Named | None] = Gazetteer([*named, *_starter_entities(), *taught], singular)
        self._dictionary, self._tagger = dictionary, tagger

    def known(self, text: str, span: Span | None = None) -> list[tuple[Span, Named]]:
        return [(where, named) for where, named in self._known.find(text, span) if named]

    def is_clinical(self, word: str) -> bool:
        """Whether the dictionary or the lists explain a capital, as they do "Lantus"."""
        return bool(self.known(word)) or any(each.plain != each.typed for each in self._dictionary.read(word))

    def find(self, text: str) -> list[Entity]:
        found = list(self._known.find(text))
        taken = {place for span, _ in found for place in range(*span)}
        for span, kind in self._tagger.find(text) if self._tagger else ():
            if taken.isdisjoint(range(*span)):
                found.append((span, (EntityKind(kind), " ".join(text[slice(*span)].lower().split()))))
        assertions = Assertions(text)
        return [
            Entity(*named, span, assertions.of(span))
            for span, named in sorted(found, key=lambda each: each[0])
            if named
        ]


def conditions_not_present(text: str) -> Iterator[Span]:
    """Those denied, or from the past. Anything else that is negated, such as a dose not given, may be the
    event itself, and what nearly happened is still what a report is about."""
    if found := [span for span, _ in _conditions().find(text)]:
        assertions = Assertions(text)
        yield from (
            span for span in found if assertions.of(span) in (Assertion.NEGATED, Assertion.HISTORICAL)
        )


@cache
def _conditions() -> Gazetteer[Named]:
    return Gazetteer((each for each in _starter_entities() if each[1][0] == EntityKind.CONDITION), singular)


@cache
def _starter_entities() -> list[tuple[str, Named]]:
    rows = csv.DictReader(
        (files("narrative") / "data" / "entities.csv").read_text(encoding="utf-8").splitlines()
    )
    return [
        (phrase, (EntityKind(row["kind"]), row["name"]))
        for row in rows
        for phrase in (row["name"], *row["also written"].split(";"))
    ]
