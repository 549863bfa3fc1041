"""Taking out of a text whatever must not reach another organisation."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from narrative.gazetteer import Gazetteer
from narrative.identifiers import IdentifierKind
from narrative.sentences import Span
from narrative.words import words_and_starts
from ontology.text import fold
from pse_reporting.accounts.models import Division, Site, Unit, User
from pse_reporting.events.filing import EVENT_REFERENCE
from pse_reporting.matching.text.identifiers import identifier_finder
from pse_reporting.privacy.names import MARK
from pse_reporting.privacy.small_counts import small_counts

FROM_A_REPORT = "[words of a report]"

# So many words in the same order were copied, and did not meet by chance.
WORDS_IN_A_QUOTATION = 8
_PREPOSITION_OF_PLACE = re.compile(r"\b(?:at|from|in|on|to)\s+", re.IGNORECASE)

_Run = tuple[str, ...]
_Found = tuple[Span, str]  # Where some words are, and what kind of thing they give away.


class Quotations:
    """The runs of words that some reports have."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._runs = {run for text in texts for run, _span in _runs_in(text)}

    def removed_from(self, text: str) -> str:
        copied = [(span, FROM_A_REPORT) for run, span in _runs_in(text) if run in self._runs]
        return _with_marks(text, copied)


class Scrubber:
    """It replaces identifiers, the names of our own people and places, and small counts.

    `kept` has those that a person has found to give nothing away, and `missed` the words that they add.
    """

    def __init__(self, *, kept: Collection[str], missed: Iterable[str]) -> None:
        self.flagged: dict[str, str] = {}  # The kind of each phrase that it has met so far, kept or not.
        self._kept = {fold(phrase) for phrase in kept}
        self._missed = pattern_of(missed)
        self._find_identifiers = identifier_finder()

    def scrubbed(self, text: str) -> str:
        marks = []
        for (start, end), kind in self._found_in(text):
            phrase = text[start:end]
            self.flagged.setdefault(fold(phrase), kind)
            if fold(phrase) not in self._kept:
                marks.append(((start, end), f"[{kind}]"))
        if self._missed:
            marks += [(found.span(), MARK) for found in self._missed.finditer(text)]
        return _with_marks(text, marks)

    def _found_in(self, text: str) -> Iterator[_Found]:
        after_a_preposition = {found.end() for found in _PREPOSITION_OF_PLACE.finditer(text)}
        for (start, end), kind in self._own_names.find(text):
            # A division may be called Medicine, but "the wrong medicine" names no place.
            could_be_ordinary = text[start:end].isalpha() and text[start:end].islower()
            if not could_be_ordinary or start in after_a_preposition:
                yield (start, end), kind
        for identifier in self._find_identifiers(text):
            yield identifier.span, identifier.kind
        yield from small_counts(text)
        for reference in EVENT_REFERENCE.finditer(text):
            yield reference.span(), "reference"

    @cached_property
    def _own_names(self) -> Gazetteer[str]:
        """The identifier check would pass a unit that is called "Day surgery"."""
        names: list[tuple[str, str]] = []
        for model in (Site, Division, Unit):
            names += [(name, IdentifierKind.PLACE) for name in model.objects.values_list("name", flat=True)]
        names += [(name, IdentifierKind.NAME) for name in User.objects.values_list("name", flat=True)]
        return Gazetteer(names, key=fold)


def pattern_of(phrases: Iterable[str]) -> re.Pattern[str] | None:
    """It finds them as whole words. The longest is tried first, so that "Ann Lee" leaves no "Lee"."""
    trimmed = [phrase.strip() for phrase in phrases if phrase.strip()]
    if not trimmed:
        return None
    longest_first = sorted(trimmed, key=len, reverse=True)
    alternatives = "|".join(re.escape(phrase) for phrase in longest_first)
    return re.compile(rf"(?<!\w)(?:{alternatives})(?!\w)", re.IGNORECASE)


def _runs_in(text: str) -> Iterator[tuple[_Run, Span]]:
    words, starts = words_and_starts(text)
    folded = [fold(word) for word in words]
    for first in range(len(words) - WORDS_IN_A_QUOTATION + 1):
        last = first + WORDS_IN_A_QUOTATION - 1
        yield tuple(folded[first : last + 1]), (starts[first], starts[last] + len(words[last]))


def _with_marks(text: str, marks: Iterable[_Found]) -> str:
    """Each span gives way to its mark. Spans that overlap share the mark of the first."""
    pieces = []
    reached = 0
    for (start, end), mark in sorted(marks):
        if start >= reached:
            pieces += [text[reached:start], mark]
        reached = max(reached, end)
    return "".join([*pieces, text[reached:]])
