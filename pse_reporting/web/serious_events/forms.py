"""The forms for an event's summary, for the check on whether it recurred, and for signing the tracker."""

from typing import Any

from django import forms

from pse_reporting.events.models import Event
from pse_reporting.limits import SUMMARY_LENGTH, TEXT_LENGTH
from pse_reporting.reviews.serious_events.queries import summary_of
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.stale_forms import VersionedForm


class SummaryForm(VersionedForm):
    text = TextField(
        label="What happened, and what is being done?",
        help_text="Executives read this, and none of the reports. Leave out whatever identifies anyone.",
        rows=6,
        max_length=SUMMARY_LENGTH,
    )

    def __init__(self, event: Event, *args: Any) -> None:
        self.event = event
        super().__init__(*args, stored=self._as_saved)

    def _as_saved(self) -> dict[str, Any]:
        summary = summary_of(self.event)
        return {"text": summary.text, "version": summary.version}


class RecurrenceForm(Form):
    has_recurred = forms.TypedChoiceField(
        label="Has it happened again?",
        choices=[("yes", "Yes"), ("no", "No")],
        coerce=lambda answer: answer == "yes",
        widget=forms.RadioSelect,
    )
    note = TextField(
        label="What did you look at?",
        help_text="It goes in the event's history.",
        rows=2,
        max_length=TEXT_LENGTH,
        required=False,
    )


class SigningForm(Form):
    digest = forms.CharField(widget=forms.HiddenInput, required=False)
