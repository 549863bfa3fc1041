"""Raising a safeguarding concern on an event that was filed without one."""

from pse_reporting.events.models import Event
from pse_reporting.reviews.triage import alerts
from pse_reporting.reviews.triage.life_cycle import changing


def raise_concern(event: Event) -> None:
    with changing(event, by=None):
        event.safeguarding_concern = True
        event.awaits_officer = True
        event.save(update_fields=["safeguarding_concern", "awaits_officer"])
        alerts.tell_of_safeguarding(event)
