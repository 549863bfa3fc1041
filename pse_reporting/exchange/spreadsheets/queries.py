"""The public face of `exchange.spreadsheets`: what can be read."""

from pse_reporting.exchange.spreadsheets.columns import FIELDS
from pse_reporting.exchange.spreadsheets.dates import DateOrder

__all__ = ["FIELDS", "DateOrder"]
