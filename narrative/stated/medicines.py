"""The medicine and dose that were meant and that were given, and the route and stage of the error.

Only a contrast counts, since a report also names the medicines that were rightly given.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from narrative.assertions.cues import phrases
from narrative.dictionary import Dictionary
from narrative.expressions import one_of, one_word_of
from narrative.sentences import Span, text_in
from narrative.stated.plain_statements import Fact, PlainStatements
from narrative.words import everyday_words, hashes

_UNIT = one_word_of("mg mcg micrograms? milligrams? grams? g units? iu mmol mls?")
_DOSE = re.compile(
    rf"(?<![\w.,/])\d+(?:,\d{{3}})*(?:\.\d+)? ?{_UNIT}(?:/(?:kg|hour|hr|h|min|day))*(?![\w/])", re.IGNORECASE
)
# As in "Humulin S" and "Humalog Mix25", which are other medicines than their first words alone.
_VARIETY = re.compile(r" (?:[A-Z]|[A-Z][a-z]*\d+|[MSX]R|XL)(?![\w/])")
_LONG_WORD = re.compile(r"[^\W\d]{5,}")
_WORD = re.compile(r"\w+")
_ROUTES = {
    "By mouth": phrases("oral(?:ly)?", "by mouth", "po"),
    "Into a vein": phrases("iv", "intravenous(?:ly)?"),
    "Into a muscle": phrases("im", "intramuscular(?:ly)?"),
    "Under the skin": phrases("s/?c", "sub-?cut(?:aneous(?:ly)?)?"),
    "By feeding tube": phrases("(?:via|down|through) (?:the |an? )?(?:ng|peg|nasogastric)(?: tube)?"),
    "Epidural or spinal": phrases("epidurally", "intrathecal(?:ly)?"),
    "Inhaled": phrases("inhaled", "nebuli[sz]ed"),
}
_STEPS = {
    "Prescribing": phrases("prescribed", "ordered", "charted", "wr(?:ote|itten) up"),
    "Dispensing": phrases("dispensed", "supplied"),
    "Preparing": phrases("dr(?:ew|awn) up", "prepared"),
    "Giving": phrases("gave", "given", "administered", "received", "injected", "infused"),
}
_NAMED_ERRORS = {
    "Prescribing": phrases("prescri(?:bing|ption) error"),
    "Dispensing": phrases("dispensing error"),
    "Preparing": phrases("preparation error"),
    "Giving": phrases("administration error"),
}

_INSTEAD_OF = phrases("instead of", "rather than", "in place of")
_WAS_MEANT = phrases(
    "prescribed", "ordered", "charted", "written up for", "due", "should have (?:had|received|been given)"
)
_BY_MISTAKE = phrases(
    "in error", "by mistake", "mistakenly", "accidentally", "inadvertently", "instead(?! of)"
)
_TURN = re.compile(r"(?:,(?!\d)|;)(?: but\b| however\b,?)?|\bbut\b", re.IGNORECASE)
_CLAUSE_END = re.compile(
    rf",(?!\d)|;|\b{one_word_of('and but so then because as when which after before for')}\b", re.IGNORECASE
)
# What is advised, or was changed on purpose, is no error.
_ON_PURPOSE = phrases(
    "as (?:prescribed|planned|advised|agreed|directed)",
    "(?:switched|changed) to",
    "decided",
    "(?:should|must|will|can|to) (?:be|give)",
    "on (?:the )?advice",
    one_of("because of", "due to", "owing to") + r" (?:\w+ ){0,2}(?:allergy|intolerance|shortage)",
)


@dataclass(frozen=True)
class _Side:
    """What some words say of one medicine. Each part is blank unless they give exactly one."""

    drug: str
    dose: str
    route: str
    step: str
    names_several_drugs: bool
    has_a_strange_word: bool  # It may be a medicine that the dictionary lacks.

    def drug_beside(self, other: "_Side") -> str:
        """Where only the dose or the route was wrong, the medicine is named once and stands for both."""
        return self.drug if self.drug or self.has_a_strange_word else other.drug


@dataclass(frozen=True)
class _Contrast:
    meant: _Side
    given: _Side

    def is_an_error(self) -> bool:
        if self.meant.names_several_drugs or self.given.names_several_drugs:
            return False
        has_a_drug = bool(self.meant.drug or self.given.drug)
        return (
            _differ(self.meant.drug, self.given.drug)
            or _differ(self.meant.dose, self.given.dose)
            or (has_a_drug and _differ(self.meant.route, self.given.route))
        )

    def may_be_two_treatments(self) -> bool:
        return _differ(self.meant.drug, self.given.drug) and _differ(self.meant.dose, self.given.dose)

    def facts(self) -> Iterator[Fact]:
        values = {
            "medicine.meant": self.meant.drug_beside(self.given),
            "medicine.given": self.given.drug_beside(self.meant),
            "medicine.dose_meant": self.meant.dose,
            "medicine.dose_given": self.given.dose,
            "medicine.route": self.given.route,
            "medicine.stage": self.given.step,
        }
        return ((name, value) for name, value in values.items() if value)


def medicine_facts(statements: PlainStatements, dictionary: Dictionary) -> Iterator[Fact]:
    """Take a report's statements and a dictionary of medicines, and yield the facts of each error in them."""
    for contrast in _Contrasts(statements, dictionary).all():
        if contrast.is_an_error():
            yield from contrast.facts()
    for stage in statements.labels(_NAMED_ERRORS):
        yield "medicine.stage", stage


class _Contrasts:
    def __init__(self, statements: PlainStatements, dictionary: Dictionary) -> None:
        self._statements = statements
        self._text = statements.text
        self._dictionary = dictionary

    def all(self) -> Iterator[_Contrast]:
        sentences = [span for span in self._statements.sentences if not _ON_PURPOSE.search(self._text, *span)]
        for sentence in sentences:
            yield from self._with_instead_of(sentence)
            yield from self._within_a_sentence(sentence)
        for first, second in pairwise(sentences):
            if _BY_MISTAKE.search(self._text, *second):
                yield from self._meant_then_given(first, second)

    def _with_instead_of(self, sentence: Span) -> Iterator[_Contrast]:
        """As in "gave X instead of Y", and "instead of Y, she received X"."""
        start, end = sentence
        for cue in _INSTEAD_OF.finditer(self._text, start, end):
            meant = self._clause_from(cue.end(), end)
            if cue.start() == start:
                given = self._clause_from(meant[1] + 1, end)
            else:
                given = self._clause_up_to(start, cue.start())
            if self._affirms_all_of(given):
                yield _Contrast(self._side(meant), self._side(given))

    def _within_a_sentence(self, sentence: Span) -> Iterator[_Contrast]:
        """As in "prescribed X, gave Y"."""
        start, end = sentence
        for turn in _TURN.finditer(self._text, start, end):
            before = self._clause_up_to(start, turn.start())
            is_said_to_be_wrong = turn[0] not in ",;" or _BY_MISTAKE.search(self._text, start, end)
            for contrast in self._meant_then_given(before, self._clause_from(turn.end(), end)):
                if is_said_to_be_wrong or not contrast.may_be_two_treatments():
                    yield contrast

    def _meant_then_given(self, first: Span, second: Span) -> Iterator[_Contrast]:
        if not any(self._statements.find(_WAS_MEANT, first)) or _INSTEAD_OF.search(self._text, *first):
            return
        given = self._side(second)
        is_a_later_step = given.step not in ("", "Prescribing")
        if is_a_later_step and self._affirms_all_of(second) and not _INSTEAD_OF.search(self._text, *second):
            yield _Contrast(self._side(first), given)

    def _clause_from(self, start: int, end: int) -> Span:
        clause_end = _CLAUSE_END.search(self._text, start, end)
        return start, clause_end.start() if clause_end else end

    def _clause_up_to(self, start: int, end: int) -> Span:
        end = start + len(self._text[start:end].rstrip(" ,"))
        starts = [clause_end.end() for clause_end in _CLAUSE_END.finditer(self._text, start, end)]
        return max(starts, default=start), end

    def _affirms_all_of(self, clause: Span) -> bool:
        words = _WORD.finditer(self._text, *clause)
        return all(self._statements.affirms(word.span()) for word in words)

    def _side(self, span: Span) -> _Side:
        words = text_in(self._text, span)
        drugs = self._drugs_in(words)
        return _Side(
            drug=_the_only(drugs),
            dose=_the_only(_DOSE.findall(words)),
            route=_the_only([route for route, pattern in _ROUTES.items() if pattern.search(words)]),
            step=_the_only([step for step, pattern in _STEPS.items() if pattern.search(words)]),
            names_several_drugs=len(drugs) > 1,
            has_a_strange_word=_has_a_strange_word(words),
        )

    def _drugs_in(self, words: str) -> list[str]:
        """As they were typed. Names that stand side by side, as in "Lantus insulin", are one medicine."""
        spans: list[Span] = []
        for word in self._dictionary.drugs_in(words):
            start = word.start
            if spans and words[spans[-1][1] : start].isspace():
                start, _ = spans.pop()
            variety = _VARIETY.match(words, word.end)
            spans.append((start, variety.end() if variety else word.end))
        return [text_in(words, span) for span in spans]


def _has_a_strange_word(words: str) -> bool:
    for pattern in (_DOSE, *_ROUTES.values(), *_STEPS.values(), _BY_MISTAKE):
        words = pattern.sub(" ", words)
    return any(number not in everyday_words() for number in hashes(" ".join(_LONG_WORD.findall(words))))


def _the_only(values: list[str]) -> str:
    return values[0] if len(values) == 1 else ""


def _differ(first: str, second: str) -> bool:
    return bool(first and second) and first.casefold().replace(" ", "") != second.casefold().replace(" ", "")
