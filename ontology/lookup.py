"""Finding terms from the first few letters of a label or synonym."""

from collections.abc import Collection
from dataclasses import dataclass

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

    def find(self, typed: str, axes: Collection[str], limit: int = 8) -> list[Found]:
        """Terms with a name in which every typed word starts a word: whole names first, then labels."""
        starts = [f" {word}" for word in words(typed)[:MAX_TYPED_WORDS]]
        if not starts:
            return []
        whole = "".join(starts)
        ranked = []
        for axis, term, names in self._entries:
            if axis not in axes:
                continue
            hits = [
                ((spaced != whole, name != term.label, len(term.parents) > 0, len(spaced)), name)
                for name, spaced in names
                if all(start in spaced for start in starts) and (name != term.code or spaced == whole)
            ]
            if hits:
                rank, name = min(hits)
                ranked.append((rank, Found(axis, term, "" if name == term.label else name)))
        return [found for _, found in sorted(ranked, key=lambda pair: pair[0])[:limit]]


def _spaced(name: str) -> str:
    return "".join(f" {word}" for word in words(name))
