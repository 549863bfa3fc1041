"""The steps that keep an event from people, or from being deleted."""

from typing import Any

from django import forms

from pse_reporting.accounts.models import User
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.queries import people_kept_from
from pse_reporting.privacy.actions import hold_event
from pse_reporting.reviews.triage.actions import exclude_people
from pse_reporting.reviews.triage.queries import can_be_shown_to_managers_again
from pse_reporting.web.events.steps.base import Step
from pse_reporting.web.shared.choosing_people import PersonField


class Exclude(Step):
    title = "Keep it from someone involved"
    for_officers = True
    add = PersonField(
        User.objects.all(),
        label="Keep it from",
        help_text="This covers every report that is linked to it.",
        empty_label="Nobody else",
        required=False,
    )
    remove = forms.ModelMultipleChoiceField(
        User.objects.none(),
        label="Let these people see it again",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    show_managers = forms.BooleanField(
        label="Let the unit's managers see it again",
        help_text="A linked report, or one from a patient or family, kept it from them. Read it all first.",
        required=False,
    )

    def prepare(self) -> None:
        field: Any = self.fields["remove"]
        field.queryset = people_kept_from(self.event)
        if not field.queryset:
            field.widget = forms.MultipleHiddenInput()
        if not can_be_shown_to_managers_again(self.event):
            self.fields["show_managers"].widget = forms.HiddenInput()

    def do(self, chosen: dict[str, Any]) -> str:
        changed = exclude_people(
            officer=self.user,
            event=self.event,
            add=[chosen["add"]] if chosen["add"] else [],
            remove=chosen["remove"],
            show_managers=chosen["show_managers"],
            confirmed=self.confirmed,
        )
        if not changed:
            raise NothingChangedError
        return "Saved."


class Hold(Step):
    title = "Legal hold"
    for_officers = True

    class Meta(Step.Meta):
        fields = ["legal_hold"]
        labels = {"legal_hold": "Reason"}
        help_texts = {
            "legal_hold": "With a reason it cannot be deleted or redacted. With none the hold is lifted."
        }

    def do(self, chosen: dict[str, Any]) -> str:
        reason = chosen["legal_hold"]
        hold_event(officer=self.user, event=self.event, reason=reason, version=chosen["version"])
        return "It is on legal hold." if reason else "The legal hold is lifted."
