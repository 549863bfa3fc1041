"""The public face of `insights`: what can be read."""

from pse_reporting.events.selection import DatedBy, Narrowing, Selection
from pse_reporting.insights.filters import MARK_FILTERS, MarkFilter
from pse_reporting.insights.periods import Period, months_on

__all__ = ["MARK_FILTERS", "DatedBy", "MarkFilter", "Narrowing", "Period", "Selection", "months_on"]
