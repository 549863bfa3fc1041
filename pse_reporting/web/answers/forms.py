"""The form in which a handler answers questions."""

from typing import Any

from pse_reporting.events.models import Event
from pse_reporting.reviews.answers.queries import asked_of_handler, situation_of
from pse_reporting.web.shared.answer_fields import AnswersForm, posted_answers
from pse_reporting.web.shared.stale_forms import VersionedForm


class HandlersAnswersForm(AnswersForm, VersionedForm):
    def ask_about(self, event: Event, **unsaved: Any) -> None:
        """The other arguments are those of `situation_of`."""
        situation = situation_of(event, **unsaved)
        typed = posted_answers(self.data, situation.sets)
        self.ask(asked_of_handler(event, situation, typed), situation.sets)
