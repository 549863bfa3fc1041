"""The forms that add or change a set, one of its groups or one of its questions."""

from dataclasses import replace
from typing import Any

from django import forms

from narrative.stated import FACTS
from ontology.questionnaires import AnswerType, AskedOf, Choice, Group, Question, QuestionSet, values
from ontology.questionnaires.editing import with_group, with_question
from pse_reporting.web.shared.fields import LinesField, TextField
from pse_reporting.web.taxonomy.question_sets.rule_fields import RuleForm

TYPE_NAMES = {
    AnswerType.CHOICE: "One choice",
    AnswerType.SEVERAL_CHOICES: "Several choices",
    AnswerType.YES_NO: "Yes or no",
    AnswerType.NUMBER: "A number",
    AnswerType.DATE: "A date",
    AnswerType.TEXT: "Text",
}
_ASKED_OF = {
    AskedOf.HANDLER: "Whoever handles the event, at triage",
    AskedOf.REPORTER: "The reporter, who may skip it. The handler can then answer or correct it",
}
_FIRST_GROUP = "group-1"


def _radio(label: str, names: dict[Any, str]) -> forms.ChoiceField:
    choices = [(key.value, name) for key, name in names.items()]
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)


def _prefill_field(present: str) -> forms.ChoiceField:
    """A file or an outside report can name a fact that is not read from the text, and it stays on offer."""
    facts = {"": "Nothing", **FACTS}
    facts.setdefault(present, present)
    return forms.ChoiceField(
        label="Fill it in from the report with",
        help_text="A person confirms it. A choice is filled in only if it is worded as in the starter's set.",
        choices=list(facts.items()),
        required=False,
    )


class SetForm(RuleForm):
    name = forms.CharField(max_length=values.MAX_NAME_LENGTH)
    description = TextField(label="What it is for", max_length=values.MAX_HELP_LENGTH, rows=2, required=False)
    on_request = forms.BooleanField(
        label="Ask it only where it is asked for by name",
        help_text="An outside report does that. It then never stands in the way of closing.",
        required=False,
    )
    retired = forms.BooleanField(label="No longer ask it", help_text="Its answers are kept.", required=False)

    def __init__(self, data: Any, value: QuestionSet, version: int) -> None:
        self._value = value
        initial = {
            "name": value.name,
            "description": value.description,
            "on_request": value.on_request,
            "retired": value.retired,
            "version": version,
        }
        super().__init__(data, rule=value.applies, set_key=value.key, initial=initial)

    def changed_set(self) -> QuestionSet:
        chosen = self.cleaned_data
        return replace(
            self._value,
            name=chosen["name"],
            description=chosen["description"],
            on_request=chosen["on_request"],
            retired=chosen.get("retired", False),
            applies=self.applies(),
        )


class GroupForm(RuleForm):
    title = forms.CharField(
        max_length=values.MAX_TEXT_LENGTH, help_text="With none, it has no heading.", required=False
    )

    def __init__(self, data: Any, value: QuestionSet, version: int, group: Group) -> None:
        self._value = value
        self._group = group
        initial = {"title": group.title, "version": version}
        super().__init__(data, rule=group.applies, set_key=value.key, initial=initial)

    def changed_set(self) -> QuestionSet:
        group = replace(self._group, title=self.cleaned_data["title"], applies=self.applies())
        return with_group(self._value, group)


class QuestionForm(RuleForm):
    text = forms.CharField(label="Question", max_length=values.MAX_TEXT_LENGTH)
    help = TextField(label="Help under it", max_length=values.MAX_HELP_LENGTH, rows=2, required=False)
    type = _radio("The answer is", TYPE_NAMES)
    choices = LinesField(help_text="One a line, for one choice or several.", required=False)
    unit = forms.CharField(
        label="A number's unit", help_text="Such as mg.", max_length=values.MAX_UNIT_LENGTH, required=False
    )
    whole_number = forms.BooleanField(label="The number must be whole", required=False)
    asked_of = _radio("Who is asked?", _ASKED_OF)
    required = forms.BooleanField(label="It must be answered before the event is closed", required=False)
    prefill = forms.ChoiceField()
    group = forms.ChoiceField()

    def __init__(self, data: Any, value: QuestionSet, version: int, question: Question, group: str) -> None:
        self._value = value
        self._question = question
        groups = {one.link_id: one.title or "No heading" for one in value.groups} or {
            _FIRST_GROUP: "No heading"
        }
        initial = {
            "text": question.text,
            "help": question.help,
            "type": question.type.value,
            "choices": [choice.label for choice in question.choices],
            "unit": question.unit,
            "whole_number": question.whole_number,
            "asked_of": question.asked_of.value,
            "required": question.required,
            "prefill": question.prefill,
            "group": group if group in groups else [*groups][-1],
            "version": version,
        }
        super().__init__(data, rule=question.applies, set_key=value.key, initial=initial)
        self.fields["prefill"] = _prefill_field(question.prefill)
        self.fields["group"] = forms.ChoiceField(choices=list(groups.items()))

    def changed_set(self) -> QuestionSet:
        chosen = self.cleaned_data
        answer_type = AnswerType(chosen["type"])
        is_a_number = answer_type == AnswerType.NUMBER
        # A choice that stays keeps the code that its file gave it.
        kept = {choice.label: choice for choice in self._question.choices}
        question = replace(
            self._question,
            text=chosen["text"],
            help=chosen["help"],
            type=answer_type,
            choices=tuple(kept.get(label, Choice(label)) for label in chosen["choices"]),
            unit=chosen["unit"] if is_a_number else "",
            whole_number=chosen["whole_number"] and is_a_number,
            asked_of=AskedOf(chosen["asked_of"]),
            required=chosen["required"],
            prefill=chosen["prefill"],
            applies=self.applies(),
        )
        return with_question(self._value, chosen["group"], question)
