"""Why two cases match, in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.text import get_text_list

from narrative.words import hashes, is_worth_quoting
from ontology import AxisKind
from pse_reporting.matching.text.suggestions import WORTH_OFFERING
from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.dictionary import dictionary
from similarity import NARRATIVE, Case, CaseBase, Match

# A score that rests on suggestions or on wording must reach this to be given as a reason.
_WORTH_SAYING = 0.05
_WORDS_NAMED = 4
_TERMS_IN_A_LINE = 3
# These are an officer's judgements, so a guess at them says nothing of what two cases share.
_JUDGEMENTS = (AxisKind.REVIEW, AxisKind.REMEDY)
_CHARACTERS_SEARCHED = 3_000
_SIDES_IN_WORDS = {"query": "this one", "match": "that one"}


@dataclass(frozen=True)
class Reason:
    """What two cases have in common on one axis."""

    axis: str
    shared_terms: Sequence[str] = ()
    shared_ancestors: Sequence[str] = ()
    shared_words: Sequence[str] = ()
    # The sides on which nobody confirmed the terms: "query", "match" or both.
    suggested_for: Sequence[str] = ()
    says_what_went_wrong: bool = False

    @property
    def sentence(self) -> str:
        clauses = []
        if self.shared_terms:
            clauses.append(f"involve {_quoted_list(self.shared_terms)}")
        if self.shared_ancestors:
            clauses.append(f"come under {_quoted_list(self.shared_ancestors)}")
        if self.shared_words:
            clauses.append(f"mention {_quoted_list(self.shared_words)}")
        in_common = ", and ".join(clauses) or "say much the same in other words"
        return f"Both {in_common}{self._caveat()}."

    def _caveat(self) -> str:
        if not self.suggested_for:
            return ""
        if len(self.suggested_for) > 1:
            return " (only suggested for both)"
        return f" (only suggested for {_SIDES_IN_WORDS[self.suggested_for[0]]})"


def in_one_line(reasons: Sequence[Reason]) -> str:
    """What went wrong in both. Failing that it is their wording, and failing that any other likeness."""
    subjects = [reason for reason in reasons if reason.says_what_went_wrong]
    wording = [reason for reason in reasons if reason.axis == NARRATIVE]
    for reason in subjects:
        if reason.shared_terms:
            return replace(
                reason, shared_terms=reason.shared_terms[:_TERMS_IN_A_LINE], shared_ancestors=()
            ).sentence
    best_first = [*subjects, *wording, *reasons]
    return best_first[0].sentence if best_first else ""


def _quoted_list(items: Sequence[str]) -> str:
    return str(get_text_list([f"“{item}”" for item in items], "and"))


def _likely_codes(confidences: Mapping[str, float]) -> list[str]:
    """A guess that is too weak to be offered as a tag is too weak to be given as a reason."""
    return [code for code, confidence in confidences.items() if confidence >= WORTH_OFFERING]


class Explainer:
    """Gives the reasons for each of one query's matches."""

    def __init__(self, catalogue: Catalogue, cases: CaseBase, query: Case) -> None:
        self._catalogue = catalogue
        self._cases = cases
        self._query = query
        self._dictionary = dictionary()
        self._query_words = set(query.text.words.tolist()) if query.text else set()

    def reasons(self, match: Match, case: Case, narrative: str) -> list[Reason]:
        """One reason for each axis that adds to the score."""
        query_terms = self._query.terms()
        case_terms = case.terms()
        reasons: list[Reason] = []
        for axis, score in match.axes.items():
            if axis == NARRATIVE:
                is_the_only_reason = score != 0 and not reasons
                if score >= _WORTH_SAYING or is_the_only_reason:
                    reasons.append(Reason(axis, shared_words=self._rarest_shared_words(narrative)))
                continue
            reason = self._reason_from_terms(axis, case, query_terms[axis], case_terms.get(axis, {}))
            if reason.suggested_for and self._catalogue.graph[axis].kind in _JUDGEMENTS:
                continue
            least_score = _WORTH_SAYING if reason.suggested_for else 0
            if score > least_score and (reason.shared_terms or reason.shared_ancestors):
                reasons.append(reason)
        return reasons

    def _reason_from_terms(
        self, axis: str, case: Case, query_terms: Mapping[str, float], case_terms: Mapping[str, float]
    ) -> Reason:
        graph = self._catalogue.graph[axis]
        terms, ancestors = graph.in_common(_likely_codes(query_terms), _likely_codes(case_terms))
        suggested_for = []
        if not self._query.tags.get(axis):
            suggested_for.append("query")
        if not case.tags.get(axis):
            suggested_for.append("match")
        return Reason(
            axis,
            shared_terms=[term.label for term in terms],
            shared_ancestors=[ancestor.label for ancestor in ancestors],
            suggested_for=suggested_for,
            says_what_went_wrong=graph.kind == AxisKind.SUBJECT,
        )

    def _rarest_shared_words(self, narrative: str) -> list[str]:
        shared = self._shared_words(narrative)
        rarest_first = sorted(shared, key=lambda word_hash: self._cases.cases_with_word[word_hash])
        without_repeats = dict.fromkeys(shared[word_hash] for word_hash in rarest_first)
        return list(without_repeats)[:_WORDS_NAMED]

    def _shared_words(self, narrative: str) -> dict[int, str]:
        """The words of the narrative that the query has too, by their hashes."""
        shared: dict[int, str] = {}
        for word in self._dictionary.read(narrative[:_CHARACTERS_SEARCHED]):
            # The dictionary gives "apixaban anticoagulant" for one typed word, and either may be shared.
            for position, plain in enumerate(word.plain.split()):
                quoted = word.typed if position == 0 else plain
                for word_hash in self._query_words.intersection(hashes(plain)):
                    if is_worth_quoting(quoted):
                        shared.setdefault(word_hash, quoted.lower())
        return shared
