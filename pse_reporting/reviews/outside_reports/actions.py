"""The public face of `reviews.outside_reports`: what can be done."""

from pse_reporting.reviews.outside_reports.preparing import (
    address_outside_report,
    approve_identifiers,
    fill_in_sheet,
    owe_outside_report,
    record_outside_report,
    withdraw_outside_report,
)

__all__ = [
    "address_outside_report",
    "approve_identifiers",
    "fill_in_sheet",
    "owe_outside_report",
    "record_outside_report",
    "withdraw_outside_report",
]
