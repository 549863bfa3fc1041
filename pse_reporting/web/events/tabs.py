"""The way back to the tab of an event's page from which a step was taken."""

from django.http import HttpRequest
from django.urls import reverse

_ROUTE_OF_TAB = {
    "handling": "event-handling",
    "messages": "event-messages",
    "history": "event-history",
    "triage": "triage",
}


def query_from(tab: str) -> str:
    """What a link on this tab adds to a step's address."""
    return f"?tab={tab}" if tab in _ROUTE_OF_TAB else ""


def way_back(request: HttpRequest, event_id: int) -> str:
    """A step that names no tab returns to the overview."""
    route = _ROUTE_OF_TAB.get(request.GET.get("tab", ""), "event")
    return reverse(route, args=[event_id])
