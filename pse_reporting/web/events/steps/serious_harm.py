"""The steps by which an officer answers for serious harm."""

from typing import Any

from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.reviews.triage.actions import accept_lower_grade, acknowledge_alert
from pse_reporting.web.events.steps.base import Step


class Acknowledge(Step):
    title = "Acknowledge the alert"
    verb = "Acknowledge"
    for_officers = True

    def do(self, chosen: dict[str, Any]) -> str:
        if not acknowledge_alert(officer=self.user, event=self.event, version=chosen["version"]):
            raise NothingChangedError("No alert is waiting. Another officer may have acknowledged it.")
        return "The alert is acknowledged."


class AcceptGrade(Step):
    title = "Accept the lower grade"
    verb = "Accept"
    for_officers = True

    def do(self, chosen: dict[str, Any]) -> str:
        accept_lower_grade(officer=self.user, event=self.event, version=chosen["version"])
        return "The lower grade is accepted."
