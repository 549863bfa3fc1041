"""The step that records a disclosure or an outside report."""

from typing import Any

from django import forms
from django.db.models import F

from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.reviews.duties.actions import record_deadline
from pse_reporting.reviews.models import Deadline, DeadlineRule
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
        by_hand = [DeadlineRule.Kind.DISCLOSURE, DeadlineRule.Kind.OUTSIDE]
        deadlines = self.event.deadlines.filter(rule__kind__in=by_hand)
        field: Any = self.fields["deadline"]
        field.queryset = deadlines.order_by(F("done_on").asc(nulls_first=True), "pk")
        field.label_from_instance = lambda deadline: f"{deadline.rule}{' (done)' if deadline.done_on else ''}"
        if not deadlines.exclude(done_on=None).exists():
            self.fields["is_owed"].widget = forms.HiddenInput()

    def do(self, chosen: dict[str, Any]) -> str:
        deadline = chosen["deadline"]
        done_on = None if chosen["is_owed"] else chosen["done_on"] or deadline.done_on
        changed = record_deadline(
            user=self.user, deadline=deadline, done_on=done_on, note=chosen["note"], version=chosen["version"]
        )
        if not changed:
            raise NothingChangedError("Nothing was changed. Give the day that it was done, or a note.")
        return "It is recorded as done." if done_on else "Saved. It is still owed."
