"""The cells of an export that say which response was chosen for an event, and why."""

from pse_reporting.exchange.exports.exported_events import ExportedEvent


def chosen_response(exported: ExportedEvent) -> str:
    response = exported.stored.response
    return response.get_kind_display() if response else ""


def response_reason(exported: ExportedEvent) -> str:
    response = exported.stored.response
    return response.reason if response else ""
