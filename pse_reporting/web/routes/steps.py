"""The steps that send an event to specialists, take it back and hand it back."""

from typing import Any

from django import forms

from pse_reporting.reviews.routes.actions import hand_back, refer_event, withdraw_referral
from pse_reporting.reviews.routes.queries import specialist_teams
from pse_reporting.web.events.steps.base import Step
from pse_reporting.web.shared.fields import TextField


class Refer(Step):
    title = "Send it to a specialist"
    verb = "Send"
    for_officers = True
    team = forms.ModelChoiceField(
        specialist_teams(),
        label="Send it to",
        help_text="They will read its reports and notes. An administrator sets up teams, under Routes.",
        empty_label="Choose one",
    )

    def do(self, chosen: dict[str, Any]) -> str:
        refer_event(officer=self.user, event=self.event, team=chosen["team"])
        return f"Sent to {chosen['team']}."


class TakeBack(Step):
    title = "Take it back from a specialist"
    verb = "Take it back"
    for_officers = True
    team = forms.ModelChoiceField(
        specialist_teams().none(),
        label="Take it back from",
        help_text="They will no longer see it, and no rule will send it to them again.",
        empty_label="Choose one",
    )

    def prepare(self) -> None:
        field: Any = self.fields["team"]
        field.queryset = specialist_teams().filter(referrals__event=self.event, referrals__withdrawn=False)

    def do(self, chosen: dict[str, Any]) -> str:
        withdraw_referral(officer=self.user, event=self.event, team=chosen["team"], confirmed=self.confirmed)
        return f"Taken back from {chosen['team']}."


class HandBack(Step):
    title = "Hand it back"
    verb = "Hand it back"
    for_specialists_too = True
    note = TextField(
        label="What you found or advise",
        help_text="It is kept as an internal note. The event leaves your team's inbox, and you still see it.",
        required=False,
    )

    def do(self, chosen: dict[str, Any]) -> str:
        hand_back(specialist=self.user, event=self.event, note=chosen["note"])
        return "Handed back."
