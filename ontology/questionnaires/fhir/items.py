"""Reading a questionnaire's tree of items as one level of groups, each a list of questions."""

from dataclasses import dataclass, replace
from itertools import groupby

from ontology.questionnaires.fhir import urls
from ontology.questionnaires.fhir.choices import ValueSets, choices_of
from ontology.questionnaires.fhir.elements import Element, quoted
from ontology.questionnaires.fhir.rules import both, rule_of
from ontology.questionnaires.values import (
    MAX_QUESTIONS,
    AnswerType,
    Applies,
    AskedOf,
    Choice,
    Condition,
    Group,
    Operator,
    Question,
)

MAX_DEPTH = 10

_ANSWER_TYPES = {
    "boolean": AnswerType.YES_NO,
    "decimal": AnswerType.NUMBER,
    "integer": AnswerType.NUMBER,
    "quantity": AnswerType.NUMBER,
    "date": AnswerType.DATE,
    "dateTime": AnswerType.DATE,
    "time": AnswerType.TEXT,
    "string": AnswerType.TEXT,
    "text": AnswerType.TEXT,
    "url": AnswerType.TEXT,
    "reference": AnswerType.TEXT,
    "choice": AnswerType.TEXT,  # if the file does not list its choices
    "open-choice": AnswerType.TEXT,
}


@dataclass(frozen=True)
class _Place:
    """Where an item stands: in a group, and perhaps under a question that must be answered first."""

    group: Group
    under: str = ""
    depth: int = 0


class Items:
    """The `groups` of one questionnaire, with `remarks` on whatever is not asked just as the file has it."""

    def __init__(self, questionnaire: Element, value_sets: ValueSets) -> None:
        """Take a Questionnaire, and the value sets that it can name. Raises `QuestionSetError`."""
        self.remarks: list[str] = []
        self._value_sets = value_sets
        self._questions: dict[str, Question] = {}
        self._placed: list[tuple[Group, Question | None]] = []  # An empty group has None.
        self._group_link_ids: set[str] = set()
        self._untestable: set[str] = (
            set()
        )  # the link ids of questions that are left out or lack their choices
        self._waiting_help: list[str] = []
        self._read_all(questionnaire.children("item"), _Place(Group("")))
        self.groups = self._gathered()

    def _read_all(self, items: list[Element], place: _Place) -> None:
        for item in items:
            if place.depth >= MAX_DEPTH:
                item.refuse(f"is nested more than {MAX_DEPTH} deep")
            if not item.text("linkId"):
                item.refuse("needs a linkId")
            if len(self._placed) > 2 * MAX_QUESTIONS:
                item.refuse(f"is too many: a set holds at most {MAX_QUESTIONS} questions")
            self._read(item, replace(place, depth=place.depth + 1))

    def _read(self, item: Element, place: _Place) -> None:
        item_type = item.text("type")
        if item_type == "group" or item.extensions(urls.EMPTY_GROUP):
            self._read_group(item, place)
        elif item_type == "display":
            self._read_display(item)
        elif item_type == "attachment" or item.extension(urls.HIDDEN).flag("valueBoolean"):
            self._untestable.add(item.text("linkId"))
            self._remark(item, "is left out, since it is hidden or takes a file")
            self._read_all(item.children("item"), place)
        elif item_type in _ANSWER_TYPES:
            self._read_question(item, place)
        else:
            item.refuse(f"is {quoted(item_type)}, which is no type of item in FHIR R4", "type")

    def _read_group(self, item: Element, place: _Place) -> None:
        titles = [title for title in (place.group.title, item.text("text")) if title]
        rule = self._joined(item, place.group.applies, self._rule(item, place))
        group = Group(item.text("linkId"), ": ".join(titles), applies=rule)
        self._group_link_ids.add(group.link_id)
        if item.flag("repeats"):
            self._remark(item, "is asked once, and does not repeat")
        if not item.children("item"):
            self._placed.append((group, None))
        self._read_all(item.children("item"), _Place(group, depth=place.depth))

    def _read_display(self, item: Element) -> None:
        """Words that stand alone become the help of the next question."""
        if item.children("enableWhen"):
            self._remark(item, "is left out, since it is no question and is only sometimes shown")
        else:
            self._waiting_help.append(item.text("text"))

    def _read_question(self, item: Element, place: _Place) -> None:
        children = item.children("item")
        own_help = [child.text("text") for child in children if _is_help(child)]
        question = self._question(item, help_texts=[*self._waiting_help, *own_help], place=place)
        self._waiting_help.clear()
        self._questions[question.link_id] = question
        self._placed.append((place.group, question))
        others = [child for child in children if not _is_help(child)]
        self._read_all(others, replace(place, under=question.link_id))

    def _question(self, item: Element, help_texts: list[str], place: _Place) -> Question:
        choices = choices_of(item, self._value_sets)
        answer_type = self._answer_type(item, choices)
        unit = item.extension(urls.UNIT).child("valueCoding")
        asked_of = item.extension(urls.ASKED_OF).text("valueCode") or AskedOf.HANDLER
        if asked_of not in list(AskedOf):
            item.refuse(f"must be asked of the {' or the '.join(AskedOf)}")
        return Question(
            link_id=item.text("linkId"),
            text=_wording(item),
            type=answer_type,
            choices=choices,
            help="\n".join(text for text in help_texts if text),
            unit=unit.text("display") or unit.text("code"),
            whole_number=answer_type == AnswerType.NUMBER and item.text("type") == "integer",
            asked_of=AskedOf(asked_of),
            required=item.flag("required"),
            prefill=item.extension(urls.PREFILL).text("valueString"),
            applies=self._rule(item, place),
        )

    def _answer_type(self, item: Element, choices: tuple[Choice, ...]) -> AnswerType:
        item_type = item.text("type")
        if choices:
            if item_type == "open-choice":
                self._remark(item, "takes only its listed choices")
            return AnswerType.SEVERAL_CHOICES if item.flag("repeats") else AnswerType.CHOICE
        if item_type in ("choice", "open-choice"):
            self._untestable.add(item.text("linkId"))
            self._remark(item, "takes text, since the file does not list its choices")
        elif item.flag("repeats"):
            self._remark(item, "takes one answer")
        if item_type == "dateTime":
            self._remark(item, "takes a date without a time")
        return _ANSWER_TYPES[item_type]

    def _rule(self, item: Element, place: _Place) -> Applies:
        rule = rule_of(item, self._questions)
        tested = {condition.link_id for condition in rule.conditions if not condition.set_key}
        if tested & self._untestable or item.extensions(urls.ENABLE_WHEN_EXPRESSION):
            self._remark(item, "is asked without its condition, which cannot be tested here")
            rule = replace(rule, conditions=(), any_condition=False)
        elif place.under in tested:
            return rule
        if not place.under:
            return rule
        return self._joined(item, Applies(conditions=(Condition(place.under, Operator.ANSWERED),)), rule)

    def _joined(self, item: Element, outer: Applies, inner: Applies) -> Applies:
        rule = both(outer, inner)
        if rule is None:
            self._remark(item, "is asked by its own conditions alone, without those of the item around it")
        return rule or inner

    def _gathered(self) -> tuple[Group, ...]:
        """Loose questions get a group, and so do those that go on after a group within their own."""
        groups: list[Group] = []
        used_link_ids = {*self._questions, *self._group_link_ids}
        started = {""}
        for group, placed in groupby(self._placed, key=lambda pair: pair[0]):
            link_id = group.link_id
            if link_id in started:
                link_id = _unused(f"group-{len(groups) + 1}", used_link_ids)
            started.add(link_id)
            questions = tuple(question for _, question in placed if question)
            groups.append(replace(group, link_id=link_id, questions=questions))
        return tuple(groups)

    def _remark(self, item: Element, remark: str) -> None:
        self.remarks.append(f"{quoted(_wording(item))} {remark}.")


def _is_help(item: Element) -> bool:
    return item.text("type") == "display" and not item.children("enableWhen")


def _wording(item: Element) -> str:
    displays = [coding.text("display") for coding in item.children("code")]
    return item.text("text") or next(filter(None, displays), item.text("linkId"))


def _unused(link_id: str, used: set[str]) -> str:
    while link_id in used:
        link_id += "-more"
    return link_id
