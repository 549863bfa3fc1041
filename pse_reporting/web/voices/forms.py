"""The form for patients and families, in words that need no knowledge of a hospital."""

from typing import Any

from django import forms

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Contact, Relationship, Report
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.report.photos import PhotosForm
from pse_reporting.web.report.when_and_where import DayOrDateInput, day_field
from pse_reporting.web.shared.fields import TextField, offer_units
from pse_reporting.web.shared.forms import ModelForm

_RELATIONSHIPS = {
    Relationship.PATIENT: "I am the patient",
    Relationship.FAMILY: "I am a relative or partner",
    Relationship.CARER: "I am a carer or friend",
    Relationship.OTHER: "I am someone else",
}


class PublicReportForm(PhotosForm, ModelForm):
    narrative = TextField(
        label="What happened?",
        help_text="Use your own words. This is the only question that you must answer.",
        rows=6,
        error_messages={"required": "Tell us what happened. A sentence is enough."},
    )
    day = day_field()
    told_by = forms.ChoiceField(
        label="Who are you to the patient?",
        choices=list(_RELATIONSHIPS.items()),
        widget=forms.RadioSelect,
        required=False,
    )
    way = forms.ChoiceField(
        label="Would you like us to contact you with an answer?",
        help_text="Either way, you get a code that lets you come back here and read any reply.",
        choices=[("", "No, thank you"), *Contact.Way.choices],
        widget=forms.RadioSelect,
        required=False,
    )
    details = TextField(
        label="Your phone number, email address or postal address",
        help_text="Only the patient safety team will see this. The ward never will.",
        rows=2,
        required=False,
    )
    name = forms.CharField(
        label="Your name",
        help_text="So that we know who to ask for.",
        max_length=NAME_LENGTH,
        required=False,
    )

    class Meta:
        model = Report
        fields = ["narrative", "told_by", "unit", "occurred_on"]
        labels = {"unit": "Where did it happen?", "occurred_on": "Date"}
        widgets = {"occurred_on": DayOrDateInput}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_units(self.fields["unit"], Unit.objects.filter(is_open=True), "Not sure, or somewhere else")
        self.fields["day"].label = "When did it happen?"

    def filing(self) -> dict[str, Any]:
        """The arguments of `file_public_report` that come from the answers."""
        return {
            "report": self.instance,
            "way": self.cleaned_data["way"],
            "details": self.cleaned_data["details"],
            "name": self.cleaned_data["name"],
            "uploads": self.usable_photos(),
        }
