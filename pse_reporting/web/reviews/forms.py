"""The forms for a review, its timeline and its sign-off."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms

from ontology import AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.events.models import TEXT_LIMIT, Event
from pse_reporting.events.queries import find_by_reference, visible_to
from pse_reporting.limits import EVENTS_A_REVIEW
from pse_reporting.reviews.investigations.queries import sections_of
from pse_reporting.reviews.models import STEP_KINDS, Review, TimelineEntry
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.choosing_people import PersonField
from pse_reporting.web.shared.fields import DateInput, TextField
from pse_reporting.web.shared.forms import Form, ModelForm
from pse_reporting.web.shared.picker import TermsField
from pse_reporting.web.shared.stale_forms import VersionedForm, VersionedRowForm

_LONGEST_LIST_OF_REFERENCES = 50_000
_SECTION = "section_"


class _DetailsForm(VersionedRowForm):
    kind = forms.ChoiceField(choices=Review.Kind.choices, widget=forms.RadioSelect)
    team = TextField(
        label="Team members who have no account",
        help_text="Names and roles. Being listed here gives no access.",
        rows=2,
        required=False,
    )
    events = TextField(
        help_text="Their references, separated by commas.", rows=2, max_length=_LONGEST_LIST_OF_REFERENCES
    )

    class Meta:
        model = Review
        fields = ["title", "kind", "due_on", "team", "events"]
        help_texts = {"due_on": "Leave it empty for the time that this kind of review usually has."}
        widgets = {"due_on": DateInput}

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


class StartForm(_DetailsForm):
    reason = TextField(
        label="Why this kind of review?",
        help_text="It is recorded on each event that has no chosen response yet.",
        rows=2,
        required=False,
    )
    lead = PersonField(
        label="Who leads it?",
        help_text="You do, unless you name someone. Whoever leads a full investigation cannot sign it off.",
        empty_label="I do",
        required=False,
    )

    field_order = ["title", "kind", "reason", "lead"]


class EditForm(_DetailsForm):
    factors = TermsField(label="Contributing factors")
    findings = TextField(
        help_text="What in the system made this possible, not who slipped.", rows=6, required=False
    )

    class Meta(_DetailsForm.Meta):
        fields = ["findings", "factors", *_DetailsForm.Meta.fields]

    def __init__(self, user: User, review: Review, *args: Any, part: str = "") -> None:
        """With a `part`, it has only that part's fields."""
        self.sections = sections_of(review)
        super().__init__(user, review, review.events.all(), *args)
        for heading in self.sections:
            self.fields[_SECTION + heading.key] = TextField(
                label=heading.title, help_text=heading.prompt, required=False, validators=[TEXT_LIMIT]
            )
        self.order_fields([_SECTION + heading.key for heading in self.sections])
        factor_axes = catalogue().axes_of_kind(AxisKind.CIRCUMSTANCE, AxisKind.REVIEW)
        self.fields["factors"].widget.axes = factor_axes or None
        self._keep_only(part)

    def _keep_only(self, part: str) -> None:
        fields_of_parts = {
            "details": ["title", "kind", "due_on", "team"],
            "events": ["events"],
            "factors": ["factors"],
            "findings": [*(_SECTION + heading.key for heading in self.sections), "findings"],
        }
        if part in fields_of_parts:
            kept = [*fields_of_parts[part], "version", "seen"]
            self.fields = {name: self.fields[name] for name in kept}

    def read_row(self) -> dict[str, Any]:
        answers = {_SECTION + heading.key: text for heading, text in self.sections.items()}
        return {**super().read_row(), **answers}

    def changes(self) -> dict[str, Any]:
        changes = dict(self.cleaned_data)
        keys = [heading.key for heading in self.sections if _SECTION + heading.key in changes]
        changes["sections"] = {key: changes.pop(_SECTION + key) for key in keys}
        return changes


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
