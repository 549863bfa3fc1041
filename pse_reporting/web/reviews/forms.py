import re
from typing import Any

from django import forms

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.queries import visible_to
from pse_reporting.limits import EVENTS_A_REVIEW, NAME_LENGTH
from pse_reporting.reviews.models import DraftStep, Review
from pse_reporting.web.shared.fields import DateInput, TextField
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import VersionedForm


class StartForm(VersionedForm):
    title = forms.CharField(max_length=NAME_LENGTH)
    kind = forms.ChoiceField(choices=Review.Kind.choices, widget=forms.RadioSelect)
    team = TextField(help_text="Names and roles. Being listed gives no access.", rows=2, required=False)
    events = TextField(help_text="Their references, separated by commas.", rows=2, max_length=50_000)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_events(self) -> list[Event]:
        typed = list(filter(None, map(str.strip, re.split(r"[,\n]", self.cleaned_data["events"]))))[
            : EVENTS_A_REVIEW + 1
        ]
        found = visible_to(self.user, uncounted=True).in_bulk(
            [*typed, *map(str.upper, typed)], field_name="reference"
        )
        if unknown := [each for each in typed if each not in found and each.upper() not in found]:
            raise forms.ValidationError(f"None of your events has the reference “{unknown[0]}”.")
        return list({found.get(each) or found[each.upper()] for each in typed})


class EditForm(StartForm):
    factors = TermsField(label="Contributing factors")
    findings = TextField(
        help_text="What in the system made this possible, not who slipped.", rows=6, required=False
    )
    field_order = ["findings", "factors"]


class TimelineForm(Form):
    day = forms.DateField(label="Date", widget=DateInput, required=False)
    clock = forms.TimeField(label="Time", widget=forms.TimeInput({"type": "time"}), required=False)
    text = TextField(label="What happened then?", rows=2)


class SignOffForm(VersionedForm):
    outcome = TextField(
        label="What changed because of these reports?",
        help_text=(
            "Every reporter of these events and of their linked reports will read this, and so can the "
            "units' managers, unless one of the events is kept from them. Signing off also closes the events."
        ),
        rows=4,
    )


class PasteForm(Form):
    text = TextField(label="An operation note, or any other account", rows=6)
    day = forms.DateField(label="Its date", widget=DateInput, required=False)


class StepForm(TimelineForm):
    kind = forms.ChoiceField(
        choices=DraftStep._meta.get_field("kind").choices or (), widget=forms.RadioSelect
    )
