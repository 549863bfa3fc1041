"""The public face of `exchange.exports`: what can be done."""

from pse_reporting.exchange.exports.exporting import export_as_fhir, reports_as_csv, write_reports_for_excel
from pse_reporting.exchange.exports.outside_sheets import write_outside_sheets

__all__ = ["export_as_fhir", "reports_as_csv", "write_outside_sheets", "write_reports_for_excel"]
