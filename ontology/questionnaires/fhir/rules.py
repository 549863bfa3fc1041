"""Reading when something is asked, from `enableWhen` and from our own extensions."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import unquote

from ontology.crosswalks import axis_uri
from ontology.questionnaires.answers import NO, YES
from ontology.questionnaires.fhir import urls
from ontology.questionnaires.fhir.choices import coded_choice
from ontology.questionnaires.fhir.elements import Element
from ontology.questionnaires.values import ALWAYS, Applies, Condition, Operator, Question, TermCode

_DATE_LENGTH = len("2025-03-31")


def rule_of(element: Element, earlier: Mapping[str, Question]) -> Applies:
    """Take a questionnaire or an item, and the questions before it by link id. Return its own rule."""
    conditions = [_enable_when(test, earlier) for test in element.children("enableWhen")]
    conditions += [_own_condition(extension) for extension in element.extensions(urls.ANSWER)]
    is_one_enough = element.extension(urls.ANY_ANSWER).flag("valueBoolean")
    return Applies(
        kinds=tuple(extension.text("valueCode") for extension in element.extensions(urls.KIND)),
        harms=tuple(extension.text("valueCode") for extension in element.extensions(urls.HARM)),
        terms=tuple(_term(extension.child("valueCoding")) for extension in element.extensions(urls.TERM)),
        conditions=tuple(conditions),
        any_condition=is_one_enough or element.text("enableBehavior") == "any",
    )


def both(outer: Applies, inner: Applies) -> Applies | None:
    """Take two rules, and return one that holds when both do, or None if one rule cannot say that."""
    if ALWAYS in (outer, inner):
        return inner if outer == ALWAYS else outer
    if (outer.kinds and inner.kinds) or (outer.harms and inner.harms) or (outer.terms and inner.terms):
        return None
    rule = Applies(outer.kinds + inner.kinds, outer.terms + inner.terms, outer.harms + inner.harms)
    if not outer.conditions or not inner.conditions:
        tested = outer if outer.conditions else inner
        return replace(rule, conditions=tested.conditions, any_condition=tested.any_condition)
    if _has_alternatives(outer) or _has_alternatives(inner):
        return None
    return replace(rule, conditions=tuple(dict.fromkeys(outer.conditions + inner.conditions)))


def _has_alternatives(rule: Applies) -> bool:
    return rule.any_condition and len(rule.conditions) > 1


def _term(coding: Element) -> TermCode:
    axis = unquote(coding.text("system").removeprefix(axis_uri("")))
    return TermCode(axis, coding.text("code"))


def _own_condition(extension: Element) -> Condition:
    def part(name: str) -> str:
        return extension.extension(name).text("valueString")

    return Condition(part("question"), _operator(extension, part("operator")), part("answer"), part("set"))


def _enable_when(test: Element, earlier: Mapping[str, Question]) -> Condition:
    link_id = test.text("question")
    if test.text("operator") == "exists":
        return Condition(link_id, Operator.ANSWERED if test.flag("answerBoolean") else Operator.UNANSWERED)
    return Condition(link_id, _operator(test, test.text("operator")), _answer(test, earlier.get(link_id)))


def _operator(element: Element, written: str) -> Operator:
    if written not in list(Operator):
        element.refuse("needs one of the operators exists, =, !=, >, <, >= and <=")
    return Operator(written)


def _answer(test: Element, tested: Question | None) -> str:
    """As such an answer is stored."""
    if test.has("answerBoolean"):
        return YES if test.flag("answerBoolean") else NO
    if test.has("answerCoding"):
        return _label(test.child("answerCoding"), tested)
    if test.has("answerQuantity"):
        return test.child("answerQuantity").number("value")
    for name in ("answerInteger", "answerDecimal"):
        if test.has(name):
            return test.number(name)
    day = test.text("answerDateTime")[:_DATE_LENGTH]
    return day or test.text("answerDate") or test.text("answerTime") or test.text("answerString").strip()


def _label(coding: Element, tested: Question | None) -> str:
    wanted = coded_choice(coding)
    for choice in tested.choices if tested else ():
        is_same_system = wanted.system == choice.system or not wanted.system or not choice.system
        if wanted.code and wanted.code == choice.code and is_same_system:
            return choice.label
    return wanted.label
