"""What the forms of all the steps share."""

from typing import Any, ClassVar

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.web.shared.stale_forms import VersionedRowForm


class Step(VersionedRowForm):
    """A step that edits fields of the event lists them in its own `Meta`."""

    title: str
    verb = "Save"
    for_officers: ClassVar[bool] = False
    for_specialists_too: ClassVar[bool] = False

    class Meta:
        model = Event
        fields: list[str] = []

    def __init__(self, user: User, event: Event, *args: Any, **kwargs: Any) -> None:
        super().__init__(event, *args, **kwargs)
        self.user = user
        self.event = event
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to this user and this event."""

    def do(self, chosen: dict[str, Any]) -> str:
        """Call the step's action, and return what to tell the person."""
        raise NotImplementedError
