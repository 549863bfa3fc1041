"""Why two cases match, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import get_text_list

from narrative.words import hashes, is_worth_quoting
from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.dictionary import dictionary
from similarity import NARRATIVE, Case, CaseBase, Match

_WORTH_SAYING = 0.05  # of a score that rests on suggestions or wording
_WORDS_NAMED = 4
_CHARACTERS_READ = 3_000


@dataclass(frozen=True)
class Reason:
    axis: str
    shared_terms: Sequence[str] = ()
    shared_ancestors: Sequence[str] = ()
    shared_words: Sequence[str] = ()
    suggested_for: Sequence[
        str
    ] = ()  # "query", "match" or both: the sides on which nobody confirmed the terms

    @property
    def sentence(self) -> str:
        said = {
            "involve": self.shared_terms,
            "come under": self.shared_ancestors,
            "mention": self.shared_words,
        }
        parts = [
            f"{verb} {get_text_list([f'“{item}”' for item in items], 'and')}"
            for verb, items in said.items()
            if items
        ]
        sentence = f"Both {', and '.join(parts) or 'say much the same in other words'}"
        if not self.suggested_for:
            return f"{sentence}."
        side = {"query": "this report", "match": "that one"}[self.suggested_for[0]]
        return f"{sentence} (only suggested for {'both' if len(self.suggested_for) > 1 else side})."


class Explainer:
    def __init__(self, catalogue: Catalogue, cases: CaseBase, query: Case) -> None:
        self._catalogue, self._cases, self._query = catalogue, cases, query
        self._dictionary = dictionary()
        self._words = set(query.text.words.tolist()) if query.text else set()

    def __call__(self, match: Match, case: Case, narrative: str) -> list[Reason]:
        """One reason for each axis that adds to the score."""
        ours, theirs = self._query.terms(), case.terms()
        found: list[Reason] = []
        for axis, score in match.axes.items():
            if axis == NARRATIVE:
                if score >= _WORTH_SAYING or (score and not found):
                    found.append(Reason(axis, shared_words=self._rarest_shared_words(narrative)))
                continue
            guessed = [
                side for side, own in (("query", self._query), ("match", case)) if not own.tags.get(axis)
            ]
            terms, ancestors = self._catalogue.graph[axis].in_common(ours[axis], theirs.get(axis, ()))
            if score > (_WORTH_SAYING if guessed else 0) and (terms or ancestors):
                labels = [term.label for term in terms], [term.label for term in ancestors]
                found.append(Reason(axis, *labels, suggested_for=guessed))
        return found

    def _rarest_shared_words(self, narrative: str) -> list[str]:
        typed_as: dict[int, str] = {}
        for word in self._dictionary.read(narrative[:_CHARACTERS_READ]):
            # Of "apixaban anticoagulant", the query may share only the second word.
            for position, plain in enumerate(word.plain.split()):
                for number in self._words.intersection(hashes(plain)):
                    if is_worth_quoting(quoted := plain if position else word.typed):
                        typed_as.setdefault(number, quoted.lower())
        rarest = sorted(typed_as, key=lambda number: self._cases.cases_with_word[number])
        return list(dict.fromkeys(typed_as[number] for number in rarest))[:_WORDS_NAMED]
