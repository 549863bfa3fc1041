"""The steps that change an event's grades, facts, status or assignee."""

from typing import Any

from django import forms

from pse_reporting.accounts.models import Unit
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.models import Affected, Harm, Kind, Likelihood, Severity
from pse_reporting.events.scales.queries import scales
from pse_reporting.reviews.duties.queries import still_owed_in_words
from pse_reporting.reviews.triage.actions import update_event
from pse_reporting.web.events.forms import regrading_reason_field
from pse_reporting.web.events.steps.base import Step
from pse_reporting.web.people.forms import leave_to_each_person
from pse_reporting.web.shared.fields import DateInput, offer_units, reviewers
from pse_reporting.web.shared.scale_fields import harm_definitions, offer_steps


def _optional(label: str, choices: Any, help_text: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=[("", "Not set"), *choices], help_text=help_text, required=False
    )


class Update(Step):
    def do(self, chosen: dict[str, Any]) -> str:
        version = chosen.pop("version")
        reason = chosen.pop("reason", "")
        changed = update_event(
            user=self.user,
            event=self.event,
            changes=chosen,
            version=version,
            reason=reason,
            confirmed=self.confirmed,
        )
        if not changed:
            raise NothingChangedError
        return f"Saved. {still_owed_in_words(self.event)}".strip()


class Grade(Update):
    title = "Grade the event"

    harm = _optional("Harm", Harm.choices)
    reason = regrading_reason_field()
    actual_severity = _optional("How severe was it?", Severity.choices)
    potential_severity = _optional(
        "How severe could it have been?", Severity.choices, "The risk uses the worse of the two."
    )
    likelihood = _optional("How often might it happen?", Likelihood.choices)

    class Meta(Step.Meta):
        fields = ["harm", "reason", "actual_severity", "potential_severity", "likelihood"]

    def prepare(self) -> None:
        matrix = scales().matrix
        offer_steps(self.fields["actual_severity"], matrix.severities, self.event.actual_severity)
        offer_steps(self.fields["potential_severity"], matrix.severities, self.event.potential_severity)
        offer_steps(self.fields["likelihood"], matrix.likelihoods, self.event.likelihood)
        self.fields["harm"].help_text = harm_definitions()
        leave_to_each_person(self.fields["harm"], self.event)


class Correct(Update):
    title = "Correct the facts"
    for_officers = True

    kind = _optional("Kind", Kind.choices)
    affected = _optional("Who was affected", Affected.choices)

    class Meta(Step.Meta):
        fields = ["occurred_on", "occurred_at", "approximate", "unit", "kind", "affected"]
        labels = {"occurred_on": "Date", "occurred_at": "Time", "approximate": "The date is a rough guess"}
        widgets = {"occurred_on": DateInput, "occurred_at": forms.TimeInput({"type": "time"}, "%H:%M")}

    def prepare(self) -> None:
        offer_units(self.fields["unit"], Unit.objects.all(), "Not known")
        leave_to_each_person(self.fields["affected"], self.event)


class ChangeStatus(Update):
    title = "Status and assignee"

    assignee = forms.ModelChoiceField(reviewers(), label="Assigned to", empty_label="Nobody", required=False)

    class Meta(Step.Meta):
        fields = ["status", "assignee"]
        widgets = {"status": forms.RadioSelect}
