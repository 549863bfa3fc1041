"""Finding terms from the first few letters of a label or synonym."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from ontology.graph import Taxonomy, Term
from ontology.text import words

MAX_TYPED_WORDS = 12


@dataclass(frozen=True)
class Found:
    axis: str
    term: Term
    synonym: str  # the synonym that matched, if the label did not


class TermLookup:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self._entries = [
            (axis.name, term, [(name, _spaced(name)) for name in (term.label, *term.synonyms, term.code)])
            for axis in taxonomy.values()
            for term in axis.terms.values()
            if not term.retired
        ]
        self._words = sorted(
            {word for *_, names in self._entries for _, name in names for word in name.split()}
        )

    def find(self, typed: str, axes: Collection[str], limit: int = 8) -> list[Found]:
        """Terms with a name in which every typed word starts a word: whole names first, then labels.

        Failing that, the same with the spelling mended, and then for each word by itself.
        """
        typed_words = words(typed)[:MAX_TYPED_WORDS]
        found = self._starting_with(typed_words, axes)
        if not found:
            mended = [near for word in typed_words for near in get_close_matches(word, self._words, 1, 0.8)]
            found = self._starting_with(mended, axes) or [
                each for word in mended if len(word) > 3 for each in self._starting_with([word], axes)[:3]
            ]
        return list({(each.axis, each.term.code): each for each in found}.values())[:limit]

    def named(self, typed: str, axes: Collection[str]) -> list[Found]:
        """Terms of which the text is a whole label or synonym, singular or plural."""
        wanted = _spaced(typed).removesuffix("s")
        return [
            Found(axis, term, "")
            for axis, term, names in self._entries
            if wanted and axis in axes and any(name.removesuffix("s") == wanted for _, name in names)
        ]

    def _starting_with(self, typed_words: list[str], axes: Collection[str]) -> list[Found]:
        starts = [f" {word}" for word in typed_words]
        whole = "".join(starts)
        ranked = []
        for axis, term, names in self._entries:
            if not starts or axis not in axes:
                continue
            hits = [
                ((spaced != whole, name != term.label, len(term.parents) > 0, len(spaced)), name)
                for name, spaced in names
                if all(start in spaced for start in starts) and (name != term.code or spaced == whole)
            ]
            if hits:
                rank, name = min(hits)
                ranked.append((rank, Found(axis, term, "" if name == term.label else name)))
        return [found for _, found in sorted(ranked, key=lambda pair: pair[0])]


def _spaced(name: str) -> str:
    return "".join(f" {word}" for word in words(name))
