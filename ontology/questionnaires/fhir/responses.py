"""Writing answers as a QuestionnaireResponse, which never says who gave them or when."""

from collections.abc import Sequence
from dataclasses import dataclass

from ontology.questionnaires.fhir import urls
from ontology.questionnaires.fhir.answer_values import typed_value
from ontology.questionnaires.fhir.elements import Json, without_blanks
from ontology.questionnaires.values import Question, QuestionSet


@dataclass(frozen=True)
class Answered:
    """A `question` in the wording that was answered, and its stored `values`."""

    question: Question
    values: Sequence[str]


def as_response(
    question_set: QuestionSet, answers: Sequence[Answered], *, version: int, reference: str, is_final: bool
) -> Json:
    """Take a set, the answers to that `version` of it, and the `reference` of the event that they are about.

    Returns them in the set's groups and order. An answer to a question that the set has lost comes last.
    """
    unplaced = {answered.question.link_id: _item(answered) for answered in answers}
    items = []
    for group in question_set.groups:
        link_ids = [question.link_id for question in group.questions if question.link_id in unplaced]
        own_items = [unplaced.pop(link_id) for link_id in link_ids]
        if own_items:
            items.append(without_blanks({"linkId": group.link_id, "text": group.title, "item": own_items}))
    return {
        "resourceType": "QuestionnaireResponse",
        "questionnaire": f"{urls.canonical_url(question_set)}|{version}",
        "status": "completed" if is_final else "in-progress",
        "subject": {"type": "AdverseEvent", "identifier": {"value": reference}},
        "item": [*items, *unplaced.values()],
    }


def _item(answered: Answered) -> Json:
    question = answered.question
    values = [typed_value(question, value) or {"valueString": value} for value in answered.values]
    return {"linkId": question.link_id, "text": question.text, "answer": values}
