"""The public face of `insights`: what can be read."""

from pse_reporting.events.selection import DatedBy, Selection
from pse_reporting.insights.filters import ClosedIn, InCluster, Mentioning, TriagedIn, WithBedDays
from pse_reporting.insights.periods import Period, months_on, usual_start

__all__ = [
    "ClosedIn",
    "DatedBy",
    "InCluster",
    "Mentioning",
    "Period",
    "Selection",
    "TriagedIn",
    "WithBedDays",
    "months_on",
    "usual_start",
]
