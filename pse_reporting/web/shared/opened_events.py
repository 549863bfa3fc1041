"""The event that an address names."""

from django.shortcuts import get_object_or_404

from pse_reporting.accounts.queries import Visitor
from pse_reporting.events.models import Event
from pse_reporting.events.queries import visible_to


def event_or_404(reader: Visitor, pk: int) -> Event:
    """It may be linked, set aside or good care. One that they may not see is as one that does not exist."""
    return get_object_or_404(visible_to(reader, uncounted=True), pk=pk)
