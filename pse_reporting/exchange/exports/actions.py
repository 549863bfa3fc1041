"""The public face of `exchange.exports`: what can be done."""

from pse_reporting.exchange.exports.exporting import export_as_fhir, write_reports, write_reports_for_excel

__all__ = ["export_as_fhir", "write_reports", "write_reports_for_excel"]
