"""The forms that send an alert or a lesson to units, and that take a unit's answer."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet

from pse_reporting.accounts.models import Unit, today
from pse_reporting.limits import SUMMARY_LENGTH
from pse_reporting.reviews.models import UnitAnswer, UnitRequest
from pse_reporting.web.shared.fields import DateInput, TextField, offer_units
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.stale_forms import OverwritingForm

_USUAL_TIME_TO_ANSWER = timedelta(days=14)
_ANSWERS_TO_AN_ALERT = [
    (UnitAnswer.DONE, "We have done what it asks"),
    (UnitAnswer.UNDER_WAY, "We have started, but not finished"),
    (UnitAnswer.NOT_RELEVANT, "It does not apply here"),
]
_ANSWERS_TO_A_LESSON = [
    (UnitAnswer.DONE, "I have read it, and shared it with the team"),
    (UnitAnswer.NOT_RELEVANT, "It does not apply here"),
]


class SendForm(Form):
    instruction = TextField(
        label="What should each unit do?",
        help_text="Its managers are told, and asked to answer.",
        max_length=SUMMARY_LENGTH,
        required=False,
    )
    due_on = forms.DateField(label="Answer by", widget=DateInput)
    every_unit = forms.BooleanField(label="Every unit", required=False)
    units = forms.ModelMultipleChoiceField(
        Unit.objects.none(), label="Or only these", widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, offered: QuerySet[Unit], earlier: Sequence[UnitRequest], *args: Any) -> None:
        """It opens as it was last sent, so that more units can be asked the same."""
        super().__init__(*args, initial={"due_on": today() + _USUAL_TIME_TO_ANSWER})
        if earlier:
            latest = max(earlier, key=lambda request: (request.times_sent, request.pk))
            self.initial["instruction"] = latest.instruction
            if latest.due_on >= today():
                self.initial["due_on"] = latest.due_on
        self._offered = offered
        field: Any = self.fields["units"]
        field.queryset = offered
        offer_units(field, offered)

    def clean(self) -> None:
        if self.cleaned_data.pop("every_unit", False):
            self.cleaned_data["units"] = self._offered
        if not self.cleaned_data.get("units") and "units" not in self.errors:
            self.add_error("units", "Tick at least one unit.")


class AnswerForm(OverwritingForm):
    answer = forms.ChoiceField(widget=forms.RadioSelect, error_messages={"required": "Choose an answer."})
    note = TextField(
        label="What did you find or do?",
        help_text="The safety officers read this. Name no patient.",
        max_length=SUMMARY_LENGTH,
        required=False,
    )
    times_sent = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, request: UnitRequest, *args: Any) -> None:
        stored = UnitRequest.objects.filter(pk=request.pk).values("answer", "note")
        super().__init__(
            *args, stored=lambda: stored.first() or {}, initial={"times_sent": request.times_sent}
        )
        field: Any = self.fields["answer"]
        field.label = f"The answer for {request.unit}"
        field.choices = _ANSWERS_TO_A_LESSON if request.lesson_id else _ANSWERS_TO_AN_ALERT
