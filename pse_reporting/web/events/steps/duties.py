"""The step that records a disclosure or an outside report."""

from typing import Any

from django import forms

from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.reviews.duties.actions import record_deadline
from pse_reporting.reviews.duties.queries import duties_of
from pse_reporting.reviews.models import Deadline
from pse_reporting.web.events.steps.base import Step
from pse_reporting.web.shared.fields import DateInput, TextField


class RecordDeadline(Step):
    title = "Record a disclosure or an outside report"
    deadline = forms.ModelChoiceField(Deadline.objects.none(), label="Which?", empty_label=None)
    done_on = forms.DateField(
        label="Done on", help_text="Leave it empty to add only a note.", widget=DateInput, required=False
    )
    note = TextField(
        label="To whom, and any reference",
        help_text="It is added to any earlier note.",
        rows=2,
        required=False,
    )
    is_owed = forms.BooleanField(label="It was recorded by mistake, and is still owed", required=False)

    def prepare(self) -> None:
        duties = duties_of(self.event)
        field: Any = self.fields["deadline"]
        field.queryset = duties
        field.label_from_instance = _duty_label
        if not any(duty.done_on for duty in duties):
            self.fields["is_owed"].widget = forms.HiddenInput()

    def do(self, chosen: dict[str, Any]) -> str:
        deadline = chosen["deadline"]
        done_on = chosen["done_on"] or deadline.done_on
        if chosen["is_owed"]:
            done_on = None
        changed = record_deadline(
            user=self.user, deadline=deadline, done_on=done_on, note=chosen["note"], version=chosen["version"]
        )
        if not changed:
            raise NothingChangedError("Nothing was changed. Give the day that it was done, or a note.")
        return "It is recorded as done." if done_on else "Saved. It is still owed."


def _duty_label(duty: Deadline) -> str:
    return f"{duty.rule} (done)" if duty.done_on else str(duty.rule)
