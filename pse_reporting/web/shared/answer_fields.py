"""The fields in which a hospital's own questions are answered, on any form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import QueryDict

from ontology.questionnaires import NO, YES, AnswerType
from pse_reporting.events.questions.queries import checked_values
from pse_reporting.reviews.answers.queries import Asked
from pse_reporting.taxonomy.models import Question
from pse_reporting.taxonomy.queries import StoredSets, address_of
from pse_reporting.web.shared.fields import DateInput
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.requests import as_id

_PREFIX = "answer-"
# A browser sends nothing for boxes that are not ticked, so a form also says which questions it showed.
_SHOWN = "asked"
_PLEASE_CONFIRM = "From the report: please confirm."


def posted_answers(data: Any, sets: StoredSets) -> dict[Question, list[str]]:
    """What was typed for each question that a form showed, in the wording that it showed."""
    if not data:
        return {}
    ids = data.get(_SHOWN, "").split()
    ids += [name.removeprefix(_PREFIX) for name in data if name.startswith(_PREFIX)]
    by_address = {}
    for question_id in ids:
        question = sets.wordings.get(as_id(question_id))
        if question:
            by_address[address_of(question)] = question
    return {question: _filled(data.getlist(_name_of(question))) for question in by_address.values()}


def _name_of(question: Question) -> str:
    return f"{_PREFIX}{question.pk}"


def _filled(texts: Sequence[str]) -> list[str]:
    return [text.strip() for text in texts if text.strip()]


class AnswerField(forms.Field):
    def __init__(self, asked: Asked, *, decides_others: bool) -> None:
        question = asked.question
        label = f"{question.text} ({question.unit})" if question.unit else question.text
        super().__init__(label=label, help_text=_help_for(asked), widget=_widget_for(asked), required=False)
        self.asked = asked
        if decides_others:
            self.widget.attrs["data-decides"] = True
        takes_several = question.type == AnswerType.SEVERAL_CHOICES
        start = asked.confirmed_values or asked.likely_values
        self.initial = start if takes_several else "".join(start[:1])

    def clean(self, value: Any) -> list[str]:
        if self.asked.is_stored:
            return self.asked.values
        return checked_values(self.asked.question, self.asked.values)


def _help_for(asked: Asked) -> str:
    parts = [
        _PLEASE_CONFIRM if asked.is_likely else "",
        "Needed before closing." if asked.is_required else "",
        asked.question.help,
    ]
    return " ".join(_filled(parts))


def _widget_for(asked: Asked) -> forms.Widget:
    question = asked.question
    if question.type == AnswerType.TEXT:
        return forms.TextInput()
    if question.type == AnswerType.NUMBER:
        return forms.TextInput({"inputmode": "decimal"})
    if question.type == AnswerType.DATE:
        return DateInput()
    labels = [YES, NO] if question.type == AnswerType.YES_NO else question.choices
    # A stored answer may have been redacted, or its choice withdrawn.
    choices = [(label, label) for label in dict.fromkeys([*labels, *asked.confirmed_values])]
    if question.type == AnswerType.SEVERAL_CHOICES:
        return forms.CheckboxSelectMultiple(choices=choices)
    return forms.Select(choices=[("", "Skip"), *choices])


@dataclass
class Section:
    """The fields of one group. The first of a set's sections has the set's name."""

    set_name: str
    title: str
    fields: list[forms.BoundField] = field(default_factory=list)


class AnswersForm(Form):
    """Call `ask` once the form is made, draw it with `answers/fields.html`, and save its `answers`."""

    def ask(self, asked: Sequence[Asked], sets: StoredSets) -> None:
        addresses = {address_of(one.question) for one in asked}
        typed = posted_answers(self.data, sets)
        self.answers = {question: typed[question] for question in typed if address_of(question) in addresses}
        self.asked = asked
        for one in asked:
            decides_others = address_of(one.question) in sets.tested_by_conditions
            self.fields[_name_of(one.question)] = AnswerField(one, decides_others=decides_others)
        if self.is_bound:
            self._fill_in_what_was_not_shown()

    def _fill_in_what_was_not_shown(self) -> None:
        """An answer or a tag has brought up these questions. They are saved only once they have been seen."""
        data = QueryDict(mutable=True)
        data.update(self.data)
        for one in self.asked:
            if one.question not in self.answers:
                data.setlist(_name_of(one.question), one.values)
        self.data = data

    @property
    def shown_ids(self) -> str:
        return " ".join(str(one.question.pk) for one in self.asked)

    def answer_fields(self) -> list[forms.BoundField]:
        return [self[_name_of(one.question)] for one in self.asked]

    def sections(self) -> list[Section]:
        sections: list[Section] = []
        previous = None
        for one in self.asked:
            question = one.question
            starts_a_set = previous is None or previous.question_set_id != question.question_set_id
            if starts_a_set or (previous and previous.group_id != question.group_id):
                set_name = question.question_set.name if starts_a_set else ""
                sections.append(Section(set_name, question.group.title if question.group else ""))
            sections[-1].fields.append(self[_name_of(question)])
            previous = question
        return sections
