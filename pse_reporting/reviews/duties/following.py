"""Keeping an event's duties true to it, so that none stops being owed in silence."""

from collections.abc import Collection

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.reviews.duties.candour import refresh_candour
from pse_reporting.reviews.duties.deadlines import refresh_deadlines
from pse_reporting.reviews.notifying import tell


def follow_duties(event: Event, actor: User | None, officer_ids: Collection[int]) -> None:
    lapsed = [*refresh_deadlines(event), *refresh_candour(event)]
    if not lapsed:
        return
    if actor:  # Without one, the time could trace an anonymous reporter.
        audit.record(actor, "duty.lapsed", event, detail=f"No longer owed: {'; '.join(lapsed)}.")
    if not actor or actor.pk not in officer_ids:
        text = (
            "A duty is no longer owed, since an event or a rule has changed. Please check that this is right."
        )
        tell(officer_ids, event, f"lapsed {event.pk} {event.version}", text)
