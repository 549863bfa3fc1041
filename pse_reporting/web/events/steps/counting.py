"""The steps that decide whether an event counts by itself."""

from typing import Any

from django import forms

from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.models import Event
from pse_reporting.events.queries import find_by_reference, overseen_by
from pse_reporting.reviews.triage.actions import link_duplicate, set_aside
from pse_reporting.web.events.steps.base import Step


class SetAside(Step):
    title = "Set aside a test or a mistake"
    for_officers = True

    class Meta(Step.Meta):
        fields = ["set_aside"]
        labels = {"set_aside": "Reason"}
        help_texts = {"set_aside": "With a reason it leaves every list and count. With none it counts again."}

    def do(self, chosen: dict[str, Any]) -> str:
        reason = chosen["set_aside"]
        changed = set_aside(officer=self.user, event=self.event, reason=reason, version=chosen["version"])
        if not changed:
            advice = "Empty the reason to count it again." if reason else "Give a reason to set it aside."
            raise NothingChangedError(f"Nothing was changed. {advice}")
        return "It is set aside." if reason else "It counts again."


class Link(Step):
    title = "Count it as another report of an event"
    verb = "Link them"
    for_officers = True
    original = forms.CharField(
        label="That event's reference",
        help_text="That event gets this report's tags, and the worse of the two harms.",
        required=False,
    )

    def prepare(self) -> None:
        if self.event.duplicate_of_id and not self.data.get("original"):
            self.title = "Count it as an event of its own again"
            self.verb = "Undo the link"
            self.fields["original"].widget = forms.HiddenInput()

    def clean_original(self) -> Event | None:
        typed = self.cleaned_data["original"]
        if not typed:
            return None
        found = find_by_reference(overseen_by(self.user, uncounted=True), [typed])
        if not found:
            raise forms.ValidationError("None of your events has this reference.")
        return found[typed]

    def do(self, chosen: dict[str, Any]) -> str:
        original = chosen["original"]
        changed = link_duplicate(
            officer=self.user,
            duplicate=self.event,
            original=original,
            version=chosen["version"],
            confirmed=self.confirmed,
        )
        if not changed:
            advice = "They are linked already." if original else "Give the other event's reference."
            raise NothingChangedError(f"Nothing was changed. {advice}")
        return f"It now counts as another report of {original}." if original else "It counts by itself again."
