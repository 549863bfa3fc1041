"""Drugs, devices and conditions in a text: those of a dictionary, and then those that a tagger finds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from narrative.assertions import Assertion, Assertions
from narrative.cotraining import Tagger
from narrative.dictionary import Dictionary, Kind
from narrative.gazetteer import Gazetteer, singular
from narrative.lines import unwrapped
from narrative.sentences import Span
from narrative.starter_entities import conditions_in, starter_entities


class EntityKind(StrEnum):
    """What sort of thing an entity is."""

    DRUG = "drug"
    DEVICE = "device"
    CONDITION = "condition"


Named = tuple[EntityKind, str]  # An entity's kind, and its usual name.


@dataclass(frozen=True)
class Entity:
    """One mention: the thing's usual `name`, its `span` in characters, and what the text says of it."""

    kind: EntityKind
    name: str
    span: Span
    assertion: Assertion


class EntityFinder:
    """Finds a dictionary's drugs, the starter list's entities, and whatever it was taught."""

    def __init__(
        self,
        dictionary: Dictionary,
        taught: Iterable[tuple[str, Named | None]] = (),
        tagger: Tagger | None = None,
    ) -> None:
        """Take a dictionary, further phrases with the kind and name of each, and a tagger for the rest.

        What is `taught` overrides the lists, and a phrase that is taught as None is no entity.
        """
        phrases = [*_drugs_in(dictionary), *_from_the_starter_list(), *taught]
        self._known: Gazetteer[Named | None] = Gazetteer(phrases, singular)
        self._dictionary = dictionary
        self._tagger = tagger

    def known(self, text: str, span: Span | None = None) -> list[tuple[Span, Named]]:
        """Take a text, and return the span, kind and name of each listed entity. The tagger is not asked.

        With `span`, only that part of the text is searched.
        """
        return [(where, named) for where, named in self._known.find(text, span) if named]

    def is_clinical(self, word: str) -> bool:
        """Take a word, and return whether the dictionary or the lists have it, as they do "Lantus"."""
        if self.known(word):
            return True
        return any(part.plain != part.typed for part in self._dictionary.read(word))

    def find(self, text: str) -> list[Entity]:
        """Take a text, and return its entities in order, with none overlapping."""
        found = dict(self._known.find(unwrapped(text)))
        found.update(self._tagged(text, listed=list(found)))

        assertions = Assertions(text)
        entities = []
        for span in sorted(found):
            named = found[span]
            if named:
                kind, name = named
                entities.append(Entity(kind, name, span, assertions.of(span)))
        return entities

    def _tagged(self, text: str, *, listed: list[Span]) -> Iterator[tuple[Span, Named]]:
        """What the tagger finds outside the listed phrases."""
        if not self._tagger:
            return
        taken = {position for start, end in listed for position in range(start, end)}
        for (start, end), kind in self._tagger.find(text):
            if taken.isdisjoint(range(start, end)):
                name = " ".join(text[start:end].lower().split())
                yield (start, end), (EntityKind(kind), name)


def conditions_not_present(text: str) -> Iterator[Span]:
    """Take a text, and yield the span of each condition that it denies or puts in the past.

    Anything else that is negated, such as a dose not given, may be the event itself. What nearly happened
    is still what a report is about.
    """
    spans = [span for span, _ in conditions_in(unwrapped(text))]
    if not spans:
        return
    assertions = Assertions(text)
    for span in spans:
        if assertions.of(span) in (Assertion.NEGATED, Assertion.HISTORICAL):
            yield span


def _drugs_in(dictionary: Dictionary) -> Iterator[tuple[str, Named]]:
    """A brand is named for its drug, which is the first of several words in its meaning."""
    drugs = [entry for entry in dictionary.entries if entry.kind == Kind.DRUG]
    meanings = {entry.written.lower(): entry.means.split() for entry in drugs}
    for written, meaning in meanings.items():
        is_brand = len(meaning) > 1 and meaning[0] in meanings
        name = meaning[0] if is_brand else written
        yield written, (EntityKind.DRUG, name)


def _from_the_starter_list() -> Iterator[tuple[str, Named]]:
    for entity in starter_entities():
        yield entity.phrase, (EntityKind(entity.kind), entity.name)
