"""The public face of `reviews.outside_reports`: what can be read."""

from pse_reporting.reviews.outside_reports.listing import (
    known_bodies,
    outside_deadlines,
    outside_deadlines_between,
    report_of,
)
from pse_reporting.reviews.outside_reports.sheets import Line, Sheet

__all__ = ["Line", "Sheet", "known_bodies", "outside_deadlines", "outside_deadlines_between", "report_of"]
