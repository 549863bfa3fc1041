"""Writing a set as a Questionnaire. What FHIR has no place for goes into extensions."""

import json
from collections.abc import Iterable, Iterator, Mapping
from uuid import NAMESPACE_URL, uuid5

from ontology.crosswalks import axis_uri
from ontology.questionnaires.fhir import urls
from ontology.questionnaires.fhir.answer_values import choice_value, typed_value
from ontology.questionnaires.fhir.elements import Json, without_blanks
from ontology.questionnaires.values import (
    AnswerType,
    Applies,
    Choice,
    Condition,
    Group,
    Operator,
    Question,
    QuestionSet,
)

_ITEM_TYPES = {
    AnswerType.CHOICE: "choice",
    AnswerType.SEVERAL_CHOICES: "choice",
    AnswerType.YES_NO: "boolean",
    AnswerType.NUMBER: "decimal",
    AnswerType.DATE: "date",
    AnswerType.TEXT: "string",
}
_AS_HELP = {
    "url": urls.ITEM_CONTROL,
    "valueCodeableConcept": {"coding": [{"system": urls.ITEM_CONTROLS, "code": "help"}]},
}


def as_bundle(resources: Iterable[Json]) -> Json:
    """Take FHIR resources, and return a Bundle that is a collection of them."""
    entries = []
    for resource in resources:
        full_url = uuid5(NAMESPACE_URL, json.dumps(resource)).urn
        entries.append({"fullUrl": full_url, "resource": resource})
    return without_blanks({"resourceType": "Bundle", "type": "collection", "entry": entries})


def as_questionnaire(question_set: QuestionSet, version: int = 1) -> Json:
    """Take a set, and return a Questionnaire that `read_questionnaires` reads back as the same set."""
    extensions = [*_circumstances(question_set.applies), *_conditions_as_extensions(question_set.applies)]
    if question_set.on_request:
        extensions.append({"url": urls.ON_REQUEST, "valueBoolean": True})
    items = _Items(question_set)
    return without_blanks(
        {
            "resourceType": "Questionnaire",
            "extension": extensions,
            "url": urls.canonical_url(question_set),
            "identifier": [{"system": urls.SET_KEYS, "value": question_set.key}],
            "version": str(version),
            "title": question_set.name,
            "status": "retired" if question_set.retired else "active",
            "description": question_set.description,
            "item": [items.of_group(group) for group in question_set.groups],
        }
    )


class _Items:
    def __init__(self, question_set: QuestionSet) -> None:
        self._questions = {question.link_id: question for question in question_set.questions()}
        self._link_ids = {*self._questions, *(group.link_id for group in question_set.groups)}

    def of_group(self, group: Group) -> Json:
        parts = {
            "linkId": group.link_id,
            "text": group.title,
            "type": "group",
            "item": [self._of_question(question) for question in group.questions],
        }
        if group.questions:
            return self._with_rule(parts, group.applies, [])
        # FHIR allows no group without items.
        marker = {"url": urls.EMPTY_GROUP, "valueBoolean": True}
        return self._with_rule({**parts, "type": "display"}, group.applies, [marker])

    def _of_question(self, question: Question) -> Json:
        is_integer = question.type == AnswerType.NUMBER and question.whole_number
        parts = {
            "linkId": question.link_id,
            "text": question.text,
            "type": "integer" if is_integer else _ITEM_TYPES[question.type],
            "required": question.required or None,
            "repeats": question.type == AnswerType.SEVERAL_CHOICES or None,
            "answerOption": [_option(choice) for choice in question.choices],
            "item": [self._of_help(question)] if question.help else [],
        }
        extensions: list[Json] = [{"url": urls.ASKED_OF, "valueCode": str(question.asked_of)}]
        if question.prefill:
            extensions.append({"url": urls.PREFILL, "valueString": question.prefill})
        if question.unit:
            extensions.append({"url": urls.UNIT, "valueCoding": {"display": question.unit}})
        return self._with_rule(parts, question.applies, extensions)

    def _of_help(self, question: Question) -> Json:
        link_id = f"{question.link_id}-help"
        while link_id in self._link_ids:
            link_id += "-text"
        self._link_ids.add(link_id)
        return {"linkId": link_id, "text": question.help, "type": "display", "extension": [_AS_HELP]}

    def _with_rule(self, parts: Json, rule: Applies, extensions: list[Json]) -> Json:
        """A rule's conditions stay together: all in `enableWhen` if it can hold them, and otherwise none."""
        extensions = [*extensions, *_circumstances(rule)]
        enable_when = [_enable_when(condition, self._questions) for condition in rule.conditions]
        if enable_when and all(enable_when):
            behaviour = "any" if rule.any_condition else "all"
            parts = {**parts, "enableWhen": enable_when, "enableBehavior": behaviour}
        else:
            extensions += _conditions_as_extensions(rule)
        return without_blanks({**parts, "extension": extensions})


def _option(choice: Choice) -> Json:
    type_name, value = choice_value(choice)
    return {f"value{type_name}": value}


def _enable_when(condition: Condition, questions: Mapping[str, Question]) -> Json | None:
    if condition.set_key:
        return None
    if not condition.operator.takes_a_value:
        is_answered = condition.operator == Operator.ANSWERED
        return {"question": condition.link_id, "operator": "exists", "answerBoolean": is_answered}
    answer = typed_value(questions[condition.link_id], condition.value, prefix="answer")
    if answer is None:
        return None
    return {"question": condition.link_id, "operator": str(condition.operator), **answer}


def _circumstances(rule: Applies) -> Iterator[Json]:
    for kind in rule.kinds:
        yield {"url": urls.KIND, "valueCode": kind}
    for harm in rule.harms:
        yield {"url": urls.HARM, "valueCode": harm}
    for term in rule.terms:
        yield {"url": urls.TERM, "valueCoding": {"system": axis_uri(term.axis), "code": term.code}}


def _conditions_as_extensions(rule: Applies) -> Iterator[Json]:
    for condition in rule.conditions:
        parts = {
            "set": condition.set_key,
            "question": condition.link_id,
            "operator": str(condition.operator),
            "answer": condition.value,
        }
        inner = [{"url": name, "valueString": text} for name, text in parts.items() if text]
        yield {"url": urls.ANSWER, "extension": inner}
    if rule.any_condition:
        yield {"url": urls.ANY_ANSWER, "valueBoolean": True}
