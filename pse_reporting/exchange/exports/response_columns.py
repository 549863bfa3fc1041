"""The cells of an export that say which response was chosen for an event, and why."""

from pse_reporting.exchange.exports.exported_events import ExportedEvent
from pse_reporting.reviews.models import ChosenResponse


def chosen_response(exported: ExportedEvent) -> str:
    response = _response_to(exported)
    return response.get_kind_display() if response else ""


def response_reason(exported: ExportedEvent) -> str:
    response = _response_to(exported)
    return response.reason if response else ""


def _response_to(exported: ExportedEvent) -> ChosenResponse | None:
    return getattr(exported.event, "response", None)
