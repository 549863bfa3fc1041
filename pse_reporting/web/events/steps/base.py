"""The things that can be done to one event. Each is a small form, with a page of its own."""

from typing import Any, ClassVar

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.web.shared.stale_forms import VersionedForm


class Step(VersionedForm):
    title: str
    verb = "Save"
    for_officers: ClassVar[bool] = False

    def __init__(self, user: User, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(
            *args, initial=vars(event) | {"unit": event.unit_id, "assignee": event.assignee_id}, **kwargs
        )
        self.user, self.event = user, event
        self.prepare()

    def prepare(self) -> None:
        pass

    def do(self, chosen: dict[str, Any]) -> str:
        """Returns what to tell the person."""
        raise NotImplementedError
