"""The forms for owing an outside report, filling in its sheet and recording that it went."""

from typing import Any

from django import forms

from ontology.questionnaires import NO, YES, AnswerType, Question
from pse_reporting.events.models import validate_past
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.models import OutsideReport
from pse_reporting.reviews.outside_reports.queries import Sheet
from pse_reporting.web.shared.fields import DateInput, TextField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.stale_forms import VersionedForm

_LONG_ANSWERS = ("narrative", "immediate_action")


def _body_field() -> forms.CharField:
    widget = forms.TextInput({"list": "known-bodies"})
    return forms.CharField(label="To which body?", max_length=NAME_LENGTH, widget=widget)


def _form_field() -> forms.ChoiceField:
    return forms.ChoiceField(label="Which questions?", choices=OutsideReport.Form.choices)


class OweForm(Form):
    body = _body_field()
    form = _form_field()
    due_on = forms.DateField(label="Due on", widget=DateInput)


class SheetStep(VersionedForm):
    """A form that changes one sheet. Its version is the event's."""

    def __init__(self, sheet: Sheet, *args: Any) -> None:
        self.sheet = sheet
        super().__init__(*args, stored=self._stored_with_version)

    def _stored_with_version(self) -> dict[str, Any]:
        return {**self.stored(), "version": self.sheet.report.deadline.event.version}

    def stored(self) -> dict[str, Any]:
        raise NotImplementedError


class AddressForm(SheetStep):
    body = _body_field()
    form = _form_field()

    def stored(self) -> dict[str, Any]:
        return {"body": self.sheet.report.body, "form": self.sheet.report.form}


class SentForm(SheetStep):
    sent_on = forms.DateField(
        label="Sent on",
        help_text="Empty it if this was recorded by mistake.",
        widget=DateInput,
        validators=[validate_past],
        required=False,
    )
    reference = forms.CharField(label="The reference that came back", max_length=NAME_LENGTH, required=False)

    def stored(self) -> dict[str, Any]:
        return {"sent_on": self.sheet.report.deadline.done_on, "reference": self.sheet.report.reference}


class IdentifiersForm(SheetStep):
    words = forms.MultipleChoiceField(
        label="Which of these may go to the body?",
        help_text="The others are replaced. The check misses some, so read the sheet too.",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, sheet: Sheet, *args: Any) -> None:
        super().__init__(sheet, *args)
        field: Any = self.fields["words"]
        field.choices = [(words, words) for words in sheet.flagged]

    def stored(self) -> dict[str, Any]:
        return {"words": self.sheet.report.approved}


class AnswersForm(SheetStep):
    """It has the questions that apply now. Saving may bring up more."""

    def __init__(self, sheet: Sheet, *args: Any) -> None:
        super().__init__(sheet, *args)
        for line in sheet.lines:
            field = _field_for(line.question)
            field.label = f"{line.group}: {line.question.text}"
            field.help_text = "The body needs this." if line.question.required else ""
            self.fields[line.question.link_id] = field

    def stored(self) -> dict[str, Any]:
        stored: dict[str, Any] = {}
        for line in self.sheet.lines:
            takes_several = line.question.type == AnswerType.SEVERAL_CHOICES
            stored[line.question.link_id] = line.values if takes_several else "".join(line.values[:1])
        return stored

    def answers(self) -> dict[str, list[str]]:
        answers = {}
        for line in self.sheet.lines:
            value = self.cleaned_data[line.question.link_id]
            answers[line.question.link_id] = value if isinstance(value, list) else [str(value or "")]
        return answers


def _field_for(question: Question) -> forms.Field:
    if question.type == AnswerType.TEXT:
        return TextField(rows=6 if question.prefill in _LONG_ANSWERS else 1, required=False)
    if question.type == AnswerType.DATE:
        return forms.DateField(widget=DateInput, required=False)
    labels = [choice.label for choice in question.choices] or [YES, NO]
    choices = [(label, label) for label in labels]
    if question.type == AnswerType.SEVERAL_CHOICES:
        return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple, required=False)
    return forms.ChoiceField(choices=[("", "Not answered"), *choices], required=False)


class PeriodForm(Form):
    since = forms.DateField(label="From", widget=DateInput)
    until = forms.DateField(label="To", widget=DateInput)

    def clean(self) -> None:
        since = self.cleaned_data.get("since")
        until = self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", "Choose a day that is not before “From”.")
