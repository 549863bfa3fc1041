"""A report that answers a shipped set in its own words, and a set that the demo's hospital has built."""

from dataclasses import replace

from ontology.questionnaires import (
    NO,
    YES,
    AnswerType,
    Applies,
    AskedOf,
    Choice,
    Condition,
    Group,
    Question,
    QuestionSet,
    TermCode,
)
from ontology.questionnaires.editing import with_question
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.demo.harmless_reports import file_as_no_harm
from pse_reporting.events.listing import newest_first, tagged_under
from pse_reporting.events.models import Event, Status
from pse_reporting.events.questions.saving_sets import save_question_set
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.answers.answering import answer_questions
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.stored_sets import stored_sets

_DEVICES = TermCode("Safety target", "ST68")
_SPECIMENS = TermCode("Safety target", "ST41")
_LABELS = Question(
    "labels",
    "How was the label made?",
    AnswerType.CHOICE,
    choices=(Choice("Printed at the bedside"), Choice("Printed at the desk"), Choice("Written by hand")),
    asked_of=AskedOf.REPORTER,
)
_PRESSURES = Question(
    "pressures",
    "What else was going on?",
    AnswerType.SEVERAL_CHOICES,
    choices=(Choice("An interruption"), Choice("A printer was broken"), Choice("Several patients at once")),
)
_RESULT_USED = Question("result-used", "Was a result acted on?", AnswerType.YES_NO, required=True)
_HOURS = Question(
    "hours",
    "How long until it was put right?",
    AnswerType.NUMBER,
    unit="hours",
    applies=Applies(conditions=(Condition("result-used", value=YES),)),
)
_LABELLING = QuestionSet(
    key="labelling-project",
    name="Bedside labelling project",
    description="The laboratory wants to know where wrong labels come from, and what they lead to.",
    applies=Applies(terms=(_SPECIMENS,)),
    groups=(
        Group("cause", "How it came about", (_LABELS, _PRESSURES)),
        Group("effect", "What it led to", (_RESULT_USED, _HOURS)),
    ),
)
# Each row answers the four questions in turn.
_ANSWERS: list[tuple[str | list[str], ...]] = [
    ("Printed at the desk", ["An interruption", "Several patients at once"], NO, ""),
    ("Written by hand", ["A printer was broken"], YES, "6"),
    ("Printed at the desk", ["Several patients at once"], NO, ""),
    ("Printed at the desk", ["A printer was broken"], YES, "2"),
    ("Printed at the bedside", ["An interruption"], NO, ""),
    ("Printed at the desk", ["Several patients at once"], NO, ""),
]
_ANSWERED_BEFORE_REWORDING = 2


def file_a_pump_failure() -> None:
    """Its words give the device's details, which triage fills in for the handler to confirm."""
    narrative = (
        "The infusion pump showed a fault and stopped twice during a bag of fluids. We swapped it and "
        "sent it to the workshop. Make: Norvale, model VP200, serial 4471-882."
    )
    file_as_no_harm(narrative, days_ago=2, terms=[catalogue().term(*_DEVICES)])


def run_a_labelling_project(officer: User) -> None:
    """The open events are left unanswered, so that triage asks."""
    save_question_set(curator=OPERATOR, value=_LABELLING)
    about_specimens = visible_to(officer).filter(tagged_under([catalogue().term(*_SPECIMENS)]))
    events = newest_first(about_specimens.filter(status=Status.CLOSED))[: len(_ANSWERS)]
    for number, (event, values) in enumerate(zip(reversed(list(events)), _ANSWERS, strict=False)):
        if number == _ANSWERED_BEFORE_REWORDING:
            reworded = replace(_RESULT_USED, text="Was anyone treated on a wrong result?")
            save_question_set(curator=OPERATOR, value=with_question(_LABELLING, "effect", reworded))
        _answer(officer, event, values)


def _answer(officer: User, event: Event, values: tuple[str | list[str], ...]) -> None:
    stored = stored_sets().questions
    questions = [stored[_LABELLING.key, question.link_id] for question in _LABELLING.questions()]
    answer_questions(user=officer, event=event, answers=dict(zip(questions, values, strict=True)))
