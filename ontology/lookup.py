"""Finding terms from the first few letters of a label or synonym."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from ontology.graph import Taxonomy, Term
from ontology.text import words

MAX_TYPED_WORDS = 12

_LIKENESS_OF_A_MISSPELLING = 0.8
_SHORTEST_WORD_TRIED_ALONE = 4
_TERMS_FOR_A_WORD_ALONE = 3


@dataclass(frozen=True)
class Found:
    """A result. It takes the axis's name, the term, and the synonym that matched if the label did not."""

    axis: str
    term: Term
    synonym: str


@dataclass(frozen=True)
class _Entry:
    axis: str
    term: Term
    # Each name, and its words with a space before each, in which the start of a word is a plain substring.
    spaced_names: dict[str, str]


class _Rank(NamedTuple):
    """The lowest comes first."""

    is_partial: bool
    is_synonym: bool
    has_parents: bool
    length: int


class TermLookup:
    """An index of names. It takes a taxonomy, and leaves out its retired terms."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self._entries: list[_Entry] = []
        for axis in taxonomy.values():
            for term in axis.terms.values():
                if not term.retired:
                    names = (term.label, *term.synonyms, term.code)
                    self._entries.append(_Entry(axis.name, term, {name: _spaced(name) for name in names}))
        vocabulary: set[str] = set()
        for entry in self._entries:
            for spaced in entry.spaced_names.values():
                vocabulary.update(spaced.split())
        self._vocabulary = sorted(vocabulary)

    def find(self, typed: str, axes: Collection[str], limit: int = 8, *, meaning: str = "") -> list[Found]:
        """Take typed text and the names of the axes to search, and return up to `limit` terms, best first.

        A term is found if each typed word starts a word of one of its names. Whole names come first, and then
        labels. Failing that, the same is tried with the spelling mended, and then with each word by itself.
        `meaning` is the text in plain words, if it has an abbreviation or a brand name. What that finds comes
        next after the terms that the text names whole.
        """
        typed_words = words(typed)[:MAX_TYPED_WORDS]
        found = self._starting_with(typed_words, axes)
        meant_words = words(meaning)[:MAX_TYPED_WORDS]
        if meant_words and meant_words != typed_words:
            found = self._with_meaning(found, typed_words, meant_words, axes)
        if not found:
            # A word that the dictionary has replaced is no misspelling: "NOF" is not a slip for "of".
            unexplained = [word for word in typed_words if word in meant_words or not meant_words]
            mended_words = self._mended(unexplained)
            found = self._starting_with(mended_words, axes) or self._for_each_word(mended_words, axes)
        distinct = {(each.axis, each.term.code): each for each in found}
        return list(distinct.values())[:limit]

    def with_every_word(self, text: str, axes: Collection[str]) -> list[Found]:
        """Take a text and names of axes, and return the terms with a name that has all its words whole."""
        wanted = words(text)[:MAX_TYPED_WORDS]
        found = self._starting_with(wanted, axes)
        return [each for each in found if set(wanted) <= set(words(each.synonym or each.term.label))]

    def named(self, typed: str, axes: Collection[str]) -> list[Found]:
        """Take typed text and names of axes, and return the terms that it names whole, singular or plural."""
        wanted = _spaced(typed).removesuffix("s")
        if not wanted:
            return []
        found = []
        for entry in self._entries:
            if entry.axis not in axes:
                continue
            if any(spaced.removesuffix("s") == wanted for spaced in entry.spaced_names.values()):
                found.append(Found(entry.axis, entry.term, synonym=""))
        return found

    def _with_meaning(
        self, found: list[Found], typed_words: list[str], meant_words: list[str], axes: Collection[str]
    ) -> list[Found]:
        named_whole = [each for each in found if words(each.synonym or each.term.label) == typed_words]
        meant = self._starting_with(meant_words, axes)
        if not meant and not found:
            meant = self._for_each_word(meant_words, axes)
        return [*named_whole, *meant, *found]

    def _mended(self, typed_words: list[str]) -> list[str]:
        mended = []
        for word in typed_words:
            mended += get_close_matches(word, self._vocabulary, n=1, cutoff=_LIKENESS_OF_A_MISSPELLING)
        return mended

    def _for_each_word(self, typed_words: list[str], axes: Collection[str]) -> list[Found]:
        found = []
        for word in typed_words:
            if len(word) >= _SHORTEST_WORD_TRIED_ALONE:
                found += self._starting_with([word], axes)[:_TERMS_FOR_A_WORD_ALONE]
        return found

    def _starting_with(self, typed_words: list[str], axes: Collection[str]) -> list[Found]:
        if not typed_words:
            return []
        starts = [f" {word}" for word in typed_words]
        ranked = []
        for entry in self._entries:
            if entry.axis not in axes:
                continue
            hits = _hits(entry, starts)
            if hits:
                rank, name = min(hits)
                synonym = name if rank.is_synonym else ""
                ranked.append((rank, Found(entry.axis, entry.term, synonym)))
        ranked.sort(key=lambda pair: pair[0])
        return [found for _rank, found in ranked]


def _hits(entry: _Entry, starts: list[str]) -> list[tuple[_Rank, str]]:
    """The names that have every one of these starts of words. A code counts only if it was typed whole."""
    term = entry.term
    hits = []
    for name, spaced in entry.spaced_names.items():
        if not all(start in spaced for start in starts):
            continue
        is_partial = spaced != "".join(starts)
        if is_partial and name == term.code:
            continue
        rank = _Rank(
            is_partial=is_partial,
            is_synonym=name != term.label,
            has_parents=bool(term.parents),
            length=len(spaced),
        )
        hits.append((rank, name))
    return hits


def _spaced(name: str) -> str:
    return "".join(f" {word}" for word in words(name))
