"""Placing and lifting an event's legal hold."""

from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import require_oversight


@transaction.atomic
def hold_event(*, officer: User, event: Event, reason: str, version: int | None = None) -> None:
    """With no reason, the hold is lifted."""
    require_oversight(officer, event)
    editing.claim(event, version)
    reason = reason.strip()
    if reason == event.legal_hold:
        raise editing.NothingChangedError(
            "It is already held for that reason." if reason else "Give a reason, to put it on legal hold."
        )
    Event.objects.filter(pk=event.pk).update(legal_hold=reason, version=event.version + 1)
    # The reason stays out of the history, which managers read.
    if reason:
        audit.record(officer, "event.held", event, detail="Put on legal hold.")
    else:
        audit.record(officer, "event.released", event, detail="Lifted the legal hold.")
