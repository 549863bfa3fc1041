"""The questions that an event's handler and its reporter are asked."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from textwrap import shorten

from django.core.exceptions import ValidationError

from ontology.questionnaires import AskedOf
from pse_reporting.events.models import Event, Report, Source
from pse_reporting.events.questions.situations import Answers, Situation, overlaid, values_by_question
from pse_reporting.matching.search.lesson_matching import told_term_ids
from pse_reporting.matching.text.cases import case_of_event, case_of_text
from pse_reporting.reviews.answers.prefilling import likely_answers
from pse_reporting.reviews.routes.suggested_terms import LIKELY, suggested_terms
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Question
from pse_reporting.taxonomy.stored_sets import StoredSets, address_of, stored_sets
from similarity import Case

_LONGEST_NAMED = 100


@dataclass(frozen=True)
class Asked:
    """A question, and what is known of its answer."""

    question: Question
    values: list[str]  # what its field holds: typed, or else stored, or else likely
    confirmed_values: list[str] = field(default_factory=list)  # what is stored
    likely_values: list[str] = field(default_factory=list)  # what the report's words give
    is_required: bool = False  # before closing

    @property
    def is_stored(self) -> bool:
        return bool(self.values) and self.values == self.confirmed_values

    @property
    def is_likely(self) -> bool:
        return bool(self.values) and self.values == self.likely_values


def answers_of(event: Event, sets: StoredSets | None = None) -> dict[Question, list[str]]:
    """Those that count: the handler's, and the reporter's that no handler has corrected."""
    return values_by_question(event.answers.filter(overruled=False), sets)


def situation_of(
    event: Event,
    *,
    term_ids: Collection[int] | None = None,
    harm: str = "",
    requested: Collection[str] = (),
) -> Situation:
    """`term_ids` and `harm` are those that a handler has chosen and not yet saved."""
    sets = stored_sets()
    tag_ids = event.term_ids() if term_ids is None else term_ids
    if sets.has_rules_about_terms:
        tag_ids = _with_probable_terms(tag_ids, case_of_event(event))
    return Situation(event.kind, harm or event.harm, tag_ids, requested, sets)


def asked_of_handler(event: Event, situation: Situation, typed: Answers | None = None) -> list[Asked]:
    """All that apply, the reporter's too, and any others that were answered before a tag or a grade changed.

    `typed` is what a form holds that has not been saved.
    """
    if not situation.sets.wordings:
        return []
    stored = answers_of(event, situation.sets)
    asked = _asked(event.report, situation, situation.questions, stored, typed or {})
    if situation.requested:
        return asked
    accounted_for = {*situation.questions(stored), *(one.question for one in asked)}
    for question, values in stored.items():
        if question not in accounted_for and not question.question_set.on_request:
            asked.append(Asked(question, (typed or {}).get(question, values), values))
    return asked


def asked_of_reporter(report: Report, typed: Answers | None = None) -> list[Asked]:
    """Those that the reporter has not answered, going only by what they told.

    The questions are written for staff, so a patient or a relative is asked none.
    """
    sets = stored_sets()
    has_questions = any(question.asked_of == AskedOf.REPORTER for question in sets.questions.values())
    if not has_questions or report.told_by:
        return []
    situation = situation_as_told(report, sets)
    told = values_by_question(report.answers.all(), sets)
    asked = _asked(report, situation, situation.for_the_reporter, told, typed or {})
    answered = {address_of(question) for question in told}
    return [replace(one, is_required=False) for one in asked if address_of(one.question) not in answered]


def situation_as_told(report: Report, sets: StoredSets) -> Situation:
    term_ids = told_term_ids(report, Source.UNIT)
    if sets.has_rules_about_terms:
        term_ids = _with_probable_terms(term_ids, case_of_text(report.narrative, {}))
    return Situation(report.kind, report.harm, term_ids, sets=sets)


def _with_probable_terms(tag_ids: Collection[int], case: Case) -> list[int]:
    """A suggestion counts only on an axis that nobody has tagged."""
    terms = catalogue()
    tagged_axes = terms.tags(tag_ids)
    probable = suggested_terms(case, terms, LIKELY)
    return [*tag_ids, *(term.pk for term in probable if term.axis.name not in tagged_axes)]


def _asked(
    report: Report,
    situation: Situation,
    questions_given: Callable[[Answers], list[Question]],
    stored: Answers,
    typed: Answers,
) -> list[Asked]:
    """A likely answer can bring up another question, which may have a likely answer in its turn."""
    looked_up = {address_of(question) for question in stored}
    likely: dict[Question, list[str]] = {}
    while True:
        answers = overlaid(overlaid(likely, stored), typed)
        questions = questions_given(answers)
        fresh = [one for one in questions if one.prefill and address_of(one) not in looked_up]
        if not fresh:
            break
        looked_up.update(address_of(question) for question in fresh)
        likely.update(likely_answers(report, fresh))
    return [
        Asked(
            question=question,
            values=answers.get(question, []),
            confirmed_values=stored.get(question, []),
            likely_values=likely.get(question, []),
            is_required=situation.latest(question).required,
        )
        for question in questions
    ]


def check_required_answers(event: Event) -> None:
    """For an event that is being closed."""
    sets = stored_sets()
    if not any(one.required and not one.question_set.on_request for one in sets.questions.values()):
        return
    situation = situation_of(event)
    answers = answers_of(event, sets)
    missing = [one for one in situation.questions(answers) if one not in answers and one.required]
    if missing:
        raise ValidationError(f"Before {event} is closed, answer {_named(missing)}.")


def _named(questions: list[Question]) -> str:
    """The refusals of many events share one cookie, so this is kept short."""
    first = f"“{shorten(questions[0].text, _LONGEST_NAMED, placeholder='…')}”"
    others = len(questions) - 1
    if others:
        return f"{first} and {others} more required question{'s' if others > 1 else ''}"
    return first
