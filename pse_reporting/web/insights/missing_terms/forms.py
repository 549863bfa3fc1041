"""Checking a group of events, and choosing the term to give them."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ontology import AxisKind
from ontology.graph import MAX_LABEL_LENGTH
from pse_reporting.events.models import Event
from pse_reporting.insights.missing_terms.queries import Group, TermChoice
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.picker import TermsField

_CHARACTERS_OF_AN_EVENT = 300


class RetagForm(Form):
    terms = TermsField(label="A term that exists", most=1)
    label = forms.CharField(
        label="Or a new term",
        help_text="Curators read this, so name nobody. The events get it when the draft is published.",
        max_length=MAX_LABEL_LENGTH,
        required=False,
    )
    parents = TermsField(label="The new term goes under", most=1)
    events = forms.TypedMultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        coerce=int,
        error_messages={"required": "Tick at least one event."},
    )

    def __init__(self, group: Group, proposal: TermChoice, *args: Any) -> None:
        """It starts with the proposal, and with every event ticked."""
        initial = {
            "terms": [proposal.term] if proposal.term else [],
            "label": proposal.label,
            "parents": [proposal.parent] if proposal.parent else [],
            "events": group.event_ids,
        }
        super().__init__(*args, initial=initial)
        self._group = group

        events_field: Any = self.fields["events"]
        events_field.choices = [
            (event.pk, event.narrative[:_CHARACTERS_OF_AN_EVENT] or event.reference) for event in group.events
        ]
        subject_axes = catalogue().axes_of_kind(AxisKind.SUBJECT)
        self.fields["terms"].widget.axes = subject_axes
        self.fields["parents"].widget.axes = subject_axes

    def clean(self) -> None:
        has_term = bool(self.cleaned_data.get("terms"))
        has_label = bool(self.cleaned_data.get("label"))
        if has_term == has_label:
            raise ValidationError("Either choose a term or name a new one.")

    def ticked_events(self) -> list[Event]:
        return [event for event in self._group.events if event.pk in self.cleaned_data["events"]]

    def choice(self) -> TermChoice:
        terms = self.cleaned_data["terms"]
        if terms:
            return TermChoice(term=terms[0])
        parents = self.cleaned_data["parents"]
        return TermChoice(label=self.cleaned_data["label"], parent=parents[0] if parents else None)
