"""A sheet to copy from or attach: its answers, what is missing, and what could identify someone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from narrative.identifiers import Identifier, IdentifierKind, replaced
from ontology.questionnaires import AnswerType, Facts, Question, questions_that_apply
from pse_reporting.accounts.models import Installation
from pse_reporting.matching.text.identifiers import identifier_finder
from pse_reporting.reviews.models import OutsideReport
from pse_reporting.reviews.outside_reports.prefilling import Prefill
from pse_reporting.reviews.outside_reports.standard_forms import element_of, patients_in, question_set

# These come from the hospital's own settings and lists, and name no person.
_UNCHECKED = {
    "reference",
    "occurred_at",
    "place",
    "subjects",
    "clinical_area",
    "harm",
    "hospital",
    "age_band",
}
# These ask for an identifier, so the whole answer is one, whatever it looks like.
_IDENTIFYING_ELEMENTS = {
    "DE46": IdentifierKind.NAME,
    "DE47": IdentifierKind.DATE,
    "DE49": IdentifierKind.NUMBER,
    "DE34": IdentifierKind.NAME,
    "DE37": IdentifierKind.DATE,
    "DE40": IdentifierKind.NUMBER,
}


@dataclass(frozen=True)
class Line:
    group: str
    question: Question
    values: list[str]
    flagged: list[str]  # The words that could identify someone.
    shown: str  # The answer as it may leave: each flagged word that nobody has approved is replaced.

    @property
    def element(self) -> str:
        return element_of(self.question)

    @property
    def codes(self) -> list[str]:
        return [choice.code for choice in self.question.choices if choice.label in self.values]

    @property
    def is_missing(self) -> bool:
        return self.question.required and not self.values


class Sheet:
    def __init__(self, report: OutsideReport) -> None:
        self.report = report
        self._prefill = Prefill(report.deadline.event)
        patients = patients_in(report.as_sent) if report.as_sent else self._prefill.patients
        self.questions = question_set(report.form, patients)

    def prefilled(self, question: Question) -> list[str]:
        return self._prefill.values_for(question)

    def values_of(self, question: Question) -> list[str]:
        sent: dict[str, list[str]] = self.report.as_sent
        if sent:
            return sent.get(question.link_id, [])
        stored: dict[str, list[str]] = self.report.answers
        return stored.get(question.link_id, self.prefilled(question))

    def as_it_leaves(self) -> dict[str, list[str]]:
        """By link id. It has no identifier that was not approved."""
        return {line.question.link_id: [line.shown] if line.flagged else line.values for line in self.lines}

    @cached_property
    def lines(self) -> list[Line]:
        """One for each question that applies, given the answers before it."""
        return list(self._lines())

    @property
    def missing(self) -> list[Line]:
        return [line for line in self.lines if line.is_missing]

    @property
    def flagged(self) -> list[str]:
        return list(dict.fromkeys(words for line in self.lines for words in line.flagged))

    def _lines(self) -> Iterator[Line]:
        key = self.questions.key
        answers = {(key, each.link_id): self.values_of(each) for each in self.questions.questions()}
        applying = questions_that_apply([self.questions], Facts(answers=answers))
        for group in self.questions.groups:
            for question in group.questions:
                if (key, question.link_id) in applying:
                    yield self._line(group.title, question, answers[key, question.link_id])

    def _line(self, group: str, question: Question, values: list[str]) -> Line:
        text = "; ".join(values)
        found = self._identifiers_in(text, question)
        unapproved = [identifier for identifier in found if identifier.text not in self.report.approved]
        flagged = [identifier.text for identifier in found]
        return Line(group, question, values, flagged, shown=replaced(text, unapproved))

    def _identifiers_in(self, text: str, question: Question) -> list[Identifier]:
        if self.report.as_sent:
            return []  # They were replaced when it went, and a later check might find others.
        kind = _IDENTIFYING_ELEMENTS.get(element_of(question))
        if text and kind:
            return [Identifier(kind, (0, len(text)), text)]
        is_as_prefilled = [text] == self.prefilled(question)
        if question.type != AnswerType.TEXT or (question.prefill in _UNCHECKED and is_as_prefilled):
            return []
        if text == Installation.current().name:
            return []
        return identifier_finder()(text)
