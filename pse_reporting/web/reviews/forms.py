"""The forms for a review, its timeline and its sign-off."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms

from ontology import AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.queries import find_by_reference, visible_to
from pse_reporting.limits import EVENTS_A_REVIEW
from pse_reporting.reviews.models import STEP_KINDS, Review, TimelineEntry
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.fields import DateInput, TextField
from pse_reporting.web.shared.forms import Form, ModelForm
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import VersionedForm, VersionedRowForm

_LONGEST_LIST_OF_REFERENCES = 50_000


class StartForm(VersionedRowForm):
    kind = forms.ChoiceField(choices=Review.Kind.choices, widget=forms.RadioSelect)
    team = TextField(help_text="Names and roles. Being listed gives no access.", rows=2, required=False)
    events = TextField(
        help_text="Their references, separated by commas.", rows=2, max_length=_LONGEST_LIST_OF_REFERENCES
    )

    class Meta:
        model = Review
        fields = ["title", "kind", "team", "events"]

    def __init__(self, user: User, review: Review, events: Iterable[Event], *args: Any) -> None:
        self.user = user
        self.references = ", ".join(event.reference for event in events)
        super().__init__(review, *args)

    def read_row(self) -> dict[str, Any]:
        return {**super().read_row(), "events": self.references}

    def clean_events(self) -> list[Event]:
        parts = re.split(r"[,\n]", self.cleaned_data["events"])
        typed = [part.strip() for part in parts if part.strip()]
        typed = typed[: EVENTS_A_REVIEW + 1]  # One too many is enough for the action to refuse.
        found = find_by_reference(visible_to(self.user, uncounted=True), typed)
        for reference in typed:
            if reference not in found:
                raise forms.ValidationError(f"None of your events has the reference “{reference}”.")
        return list(set(found.values()))


class EditForm(StartForm):
    factors = TermsField(label="Contributing factors")
    findings = TextField(
        help_text="What in the system made this possible, not who slipped.", rows=6, required=False
    )

    class Meta(StartForm.Meta):
        fields = ["findings", "factors", *StartForm.Meta.fields]

    def __init__(self, user: User, review: Review, *args: Any) -> None:
        super().__init__(user, review, review.events.all(), *args)
        factor_axes = catalogue().axes_of_kind(AxisKind.CIRCUMSTANCE, AxisKind.REVIEW)
        self.fields["factors"].widget.axes = factor_axes or None


class TimelineForm(ModelForm):
    text = TextField(label="What happened then?", rows=2)

    class Meta:
        model = TimelineEntry
        fields = ["day", "clock", "text"]
        labels = {"day": "Date", "clock": "Time"}
        widgets = {"day": DateInput, "clock": forms.TimeInput({"type": "time"})}


class ProposedStepForm(TimelineForm):
    kind = forms.ChoiceField(choices=STEP_KINDS, widget=forms.RadioSelect)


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
