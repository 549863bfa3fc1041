"""The public face of `exchange.spreadsheets`: what can be read."""

from pse_reporting.exchange.spreadsheets.columns import FIELDS
from pse_reporting.exchange.spreadsheets.dates import DateOrder
from pse_reporting.exchange.spreadsheets.workbooks import MOST_SHEET_ROWS, write_workbook

__all__ = ["FIELDS", "MOST_SHEET_ROWS", "DateOrder", "write_workbook"]
