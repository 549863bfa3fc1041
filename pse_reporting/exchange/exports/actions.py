"""The public face of `exchange.exports`: what can be done."""

from pse_reporting.exchange.exports.exporting import write_reports, write_reports_for_excel

__all__ = ["write_reports", "write_reports_for_excel"]
