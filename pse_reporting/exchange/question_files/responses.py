"""An event's answers as a Bundle, with a QuestionnaireResponse for each set that has any."""

from collections import defaultdict
from typing import Any

from ontology.questionnaires.fhir import Answered, as_bundle, as_response
from pse_reporting.accounts.permissions import Actor
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.reviews.answers.asking import answers_of
from pse_reporting.taxonomy.models import Question, QuestionSet
from pse_reporting.taxonomy.stored_sets import stored_sets


def export_answers_as_fhir(actor: Actor, event: Event) -> dict[str, Any]:
    """The caller decides who may see the result."""
    audit.record(actor, "event.exported", event)
    sets = stored_sets()
    answers = answers_of(event, sets)
    questions_by_key: dict[str, list[Question]] = defaultdict(list)
    for question in answers:
        questions_by_key[question.question_set.key].append(question)

    responses = []
    for key, questions in questions_by_key.items():
        response = as_response(
            sets.values[key],
            [Answered(question.as_value(), answers[question]) for question in questions],
            version=_version_that_asked(questions, sets.rows[key]),
            reference=event.reference,
            is_final=not event.is_open,
        )
        responses.append(response)
    return as_bundle(responses)


def _version_that_asked(questions: list[Question], question_set: QuestionSet) -> int:
    if any(question.retired for question in questions):
        return max(question.since_version for question in questions)
    return question_set.version
