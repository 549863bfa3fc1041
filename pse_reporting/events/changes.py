import uuid

from pse_reporting.events.models import Batch, Change, Event
from pse_reporting.jobs import counters

CHANGES = "changes"


def record_change(*, event: Event | None = None, batch: Batch | None = None) -> None:
    """Call this last in a transaction: other writers wait from here until it commits."""
    Change.objects.create(number=counters.advance(CHANGES), stamp=uuid.uuid4(), event=event, batch=batch)
