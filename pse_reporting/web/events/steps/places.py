"""The steps that say where an event arose, and that keep its typed references."""

from typing import Any

from django import forms

from pse_reporting.accounts.models import Unit
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.models import CrossReference
from pse_reporting.events.places.queries import cross_references_of
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.places.actions import change_cross_references, set_origin
from pse_reporting.web.events.steps.base import Step
from pse_reporting.web.shared.fields import offer_units


class SetOrigin(Step):
    title = "Where did it arise?"
    for_officers = True

    class Meta(Step.Meta):
        fields = ["arose_on", "arose_outside", "organisation"]
        labels = {
            "arose_on": "On another of our units",
            "arose_outside": "It arose in another organisation, or outside our care",
            "organisation": "Which organisation, if you know",
        }
        help_texts = {
            "arose_on": "Its managers are told and can read the event, unless it is kept from them.",
            "arose_outside": "We then owe no candour for it, and it is not counted as our serious event.",
        }

    def prepare(self) -> None:
        others = Unit.objects.exclude(pk=self.event.unit_id) if self.event.unit_id else Unit.objects.all()
        offer_units(self.fields["arose_on"], others, "No")

    def do(self, chosen: dict[str, Any]) -> str:
        was_unticked = self.event.arose_outside and not chosen["arose_outside"]
        if was_unticked and chosen["organisation"] == self.event.organisation:
            chosen["organisation"] = ""
        if not set_origin(officer=self.user, event=self.event, confirmed=self.confirmed, **chosen):
            raise NothingChangedError
        return "Saved."


class ChangeCrossReferences(Step):
    title = "Complaints, claims, inquests and risks"

    type = forms.ChoiceField(
        label="Add the reference of",
        choices=CrossReference.Type.choices,
        widget=forms.RadioSelect,
        required=False,
    )
    # Named `reference`, it would open with the event's own.
    number = forms.CharField(
        label="Reference",
        help_text="Its number in the system that keeps it, not a name.",
        max_length=NAME_LENGTH,
        required=False,
    )
    remove = forms.ModelMultipleChoiceField(
        CrossReference.objects.none(),
        label="Remove these",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "Someone has already removed one of these."},
        required=False,
    )

    def prepare(self) -> None:
        field: Any = self.fields["remove"]
        field.queryset = cross_references_of(self.event)
        if not field.queryset:
            field.widget = forms.MultipleHiddenInput()

    def do(self, chosen: dict[str, Any]) -> str:
        if chosen["number"] and not chosen["type"]:
            raise forms.ValidationError({"type": "Choose what it is the reference of."})
        if chosen["type"] and not chosen["number"]:
            raise forms.ValidationError({"number": "Enter the reference."})
        add = [CrossReference(type=chosen["type"], reference=chosen["number"])] if chosen["type"] else []
        if not change_cross_references(user=self.user, event=self.event, add=add, remove=chosen["remove"]):
            raise NothingChangedError
        return "Saved."
