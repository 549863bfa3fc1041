"""What is on legal hold. Retention, redaction and undoing an import all leave it alone."""

from django.db.models import QuerySet

from pse_reporting.events.linking import with_linked
from pse_reporting.events.models import Event, HoldOnEverything


def everything_is_held() -> bool:
    return HoldOnEverything.objects.exists()


def held_events() -> QuerySet[Event]:
    """A hold on any report holds all that are linked with it."""
    if everything_is_held():
        return Event.objects.all()
    return with_linked(Event.objects.exclude(legal_hold=""))


def is_held(event: Event) -> bool:
    return held_events().filter(pk=event.pk).exists()
