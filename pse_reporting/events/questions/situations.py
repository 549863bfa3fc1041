"""Which of the stored questions apply, given what is known of an event."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from ontology.questionnaires import AskedOf, Facts, TermCode, questions_that_apply
from ontology.questionnaires.applying import Address
from ontology.text import fold
from pse_reporting.events.models import Answer, Kind
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Question, Term
from pse_reporting.taxonomy.stored_sets import StoredSets, address_of, stored_sets

# Each question's values, under the wording that was answered.
Answers = Mapping[Question, list[str]]


@dataclass(frozen=True)
class Situation:
    """What decides the questions. With `requested`, only the sets with those keys are asked."""

    kind: str = ""
    harm: str = ""
    term_ids: Collection[int] = ()
    requested: Collection[str] = ()
    sets: StoredSets = field(default_factory=stored_sets)
    terms: Catalogue = field(default_factory=catalogue)

    def questions(self, answers: Answers) -> list[Question]:
        """In the order of asking. One that has been answered comes in the wording that was answered."""
        answered = {address_of(question): question for question in answers}
        values = {address: answers[question] for address, question in answered.items()}
        questions = [answered.get(address) or self.sets.questions[address] for address in self._asked(values)]
        return self._each_once(questions)

    def for_the_reporter(self, answers: Answers) -> list[Question]:
        questions = self.questions(answers)
        return [question for question in questions if self.latest(question).asked_of == AskedOf.REPORTER]

    def latest(self, question: Question) -> Question:
        """The present wording, which says who is asked and whether an answer is required."""
        return self.sets.questions.get(address_of(question), question)

    def _asked(self, values: Mapping[Address, list[str]]) -> list[Address]:
        sets = list(self.sets.values.values())
        if self.kind == Kind.GOOD_CARE:
            # Nothing went wrong, so it is asked only what was written for it.
            sets = [one for one in sets if self.kind in one.applies.kinds or one.key in self.requested]
        facts = Facts(self.kind, self.harm, self._term_codes(), values)
        addresses = questions_that_apply(sets, facts, requested=self.requested)
        return [(key, link_id) for key, link_id in addresses if key in self.requested or not self.requested]

    def _term_codes(self) -> set[TermCode]:
        known = self.terms.terms
        covering = self.terms.covering_with_merged(known[pk] for pk in self.term_ids if pk in known)
        return {TermCode(term.axis.name, term.code) for term in covering}

    def _each_once(self, questions: list[Question]) -> list[Question]:
        """Two terms that were merged may have asked the same thing."""
        first_askers: dict[tuple[Term, str], int] = {}
        kept = []
        for question in questions:
            if question.term_id in self.terms.terms:
                wording = (self.terms.current(question.term_id), fold(question.text))
                if first_askers.setdefault(wording, question.term_id) != question.term_id:
                    continue
            kept.append(question)
        return kept


def questions_for(terms: Iterable[Term]) -> list[Question]:
    """What a reporter who has chosen these terms is asked."""
    return Situation(term_ids=[term.pk for term in terms]).for_the_reporter({})


def values_by_question(rows: Iterable[Answer], sets: StoredSets | None = None) -> dict[Question, list[str]]:
    wordings = (sets or stored_sets()).wordings
    values: dict[Question, list[str]] = {}
    for row in rows:
        values.setdefault(wordings[row.question_id], []).append(row.value)
    return values


def overlaid(answers: Answers, newer: Answers) -> dict[Question, list[str]]:
    """The newer answers, and the others to different questions. An empty one takes the older away."""
    replaced = {address_of(question) for question in newer}
    kept = {question: values for question, values in answers.items() if address_of(question) not in replaced}
    return kept | {question: values for question, values in newer.items() if values}
