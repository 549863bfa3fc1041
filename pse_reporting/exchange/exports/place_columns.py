"""The cells of an export that say where an event arose, and that list its typed references."""

from pse_reporting.exchange.column_mapping.mapping import PATH
from pse_reporting.exchange.exports.exported_events import ExportedEvent


def arose_on_unit(exported: ExportedEvent) -> str:
    unit = exported.stored.arose_on
    return f"{unit.site}{PATH}{unit}" if unit else ""


def arose_in_organisation(exported: ExportedEvent) -> str | bool:
    """Its name, or only whether there was one."""
    return exported.event.organisation or exported.event.arose_outside


def typed_references(exported: ExportedEvent) -> str:
    return ";".join(f"{typed.type}: {typed.reference}" for typed in exported.stored.cross_references)
