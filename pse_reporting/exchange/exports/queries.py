"""The public face of `exchange.exports`: what can be read."""

from pse_reporting.exchange.exports.exporting import export_table, fhir_form, write_reports

__all__ = ["export_table", "fhir_form", "write_reports"]
