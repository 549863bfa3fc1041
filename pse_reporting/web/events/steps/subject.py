"""The step that changes an event's subject."""

from typing import Any

from pse_reporting.matching.text.queries import Subjects
from pse_reporting.reviews.triage.actions import reword_subject
from pse_reporting.web.events.steps.base import Step


class RewordSubject(Step):
    title = "Change the subject"

    class Meta(Step.Meta):
        fields = ["own_subject"]

    def prepare(self) -> None:
        made = Subjects().made_for(self.event)
        help_text = (
            f"It shows in lists and page titles, so leave out names. If you leave it empty, it is “{made}”."
        )
        self.fields["own_subject"].help_text = help_text

    def do(self, chosen: dict[str, Any]) -> str:
        reword_subject(
            user=self.user, event=self.event, words=chosen["own_subject"], version=chosen["version"]
        )
        return "The subject is saved."
