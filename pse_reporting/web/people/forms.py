"""The forms for one person of an event, and the report form's questions about a further person."""

from typing import Any

from django import forms
from django.forms.models import model_to_dict

from pse_reporting.events.models import Event, Harm, Person, PersonRole, ReportedPerson
from pse_reporting.events.people.queries import has_several_people
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.triage.queries import fields_for_officers
from pse_reporting.web.events.forms import REASON_LENGTH, regrading_reason_field
from pse_reporting.web.shared.forms import Form, ModelForm
from pse_reporting.web.shared.stale_forms import VersionedForm

DETAILS = ["role", "reference", "age_band", "sex", "physical_harm", "psychological_harm", "days_off_work"]


class PersonForm(VersionedForm, ModelForm):
    """For a new person or a stored one. The version is that of their event."""

    reason = regrading_reason_field()

    class Meta:
        model = Person
        fields = [*DETAILS, "reason"]
        labels = {"role": "Who are they?", "age_band": "Age"}
        help_texts = {
            "reference": "A hospital or staff number, not a name.",
            "psychological_harm": "It counts as much as physical harm does, for candour too.",
            "days_off_work": "For staff. Count days in a row, with weekends, but not the day of the event.",
        }

    def __init__(self, person: Person, *args: Any, is_officer: bool) -> None:
        def stored() -> dict[str, Any]:
            return {**model_to_dict(person, fields=DETAILS), "version": person.event.version}

        super().__init__(*args, instance=person, stored=stored)
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField):
                offered: Any = field.choices
                field.choices = [("", "Not given"), *offered[1:]]
        if person.pk and not is_officer:
            for name in fields_for_officers(person):
                self.fields[name].disabled = True
                self.fields[name].help_text = "Only a safety officer can change this."

    def details(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in DETAILS}


class RemovalForm(VersionedForm):
    reason = forms.CharField(
        label="Why are they removed?",
        help_text="Everyone who can open the event sees this. So does the reporter, if its harm changes.",
        max_length=REASON_LENGTH,
    )


def leave_to_each_person(field: forms.Field, event: Event) -> None:
    """A question about the whole event cannot be answered for several people at once."""
    if has_several_people(event):
        field.disabled = True
        field.help_text = "This event has several people. Change it for each of them, under “People”."


def _optional(label: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "Not given"), *choices], required=False)


class AnotherPersonForm(Form):
    """The report form keeps these folded away until the reporter asks for them."""

    other_role = _optional("Who else?", PersonRole.choices)
    other_physical_harm = _optional("Their physical harm", Harm.choices)
    other_psychological_harm = _optional("Their psychological harm", Harm.choices)
    other_reference = forms.CharField(
        label="Their hospital number, if they are a patient", max_length=NAME_LENGTH, required=False
    )

    def other_person_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in AnotherPersonForm.base_fields]

    def tells_of_another_person(self) -> bool:
        return any(field.value() for field in self.other_person_fields())

    def clean_other_role(self) -> str:
        role: str = self.cleaned_data["other_role"]
        if self.tells_of_another_person() and not role:
            raise forms.ValidationError(
                "Say whether the other person is a patient, staff, a visitor or a witness."
            )
        return role

    def other_people(self) -> list[ReportedPerson]:
        answers = self.cleaned_data
        if not answers["other_role"]:
            return []
        person = ReportedPerson(
            role=answers["other_role"],
            reference=answers["other_reference"],
            physical_harm=answers["other_physical_harm"],
            psychological_harm=answers["other_psychological_harm"],
        )
        return [person]
