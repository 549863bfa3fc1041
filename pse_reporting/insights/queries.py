"""The public face of `insights`: what can be read."""

from pse_reporting.insights.either import Either
from pse_reporting.insights.filters import ClosedIn, InCluster, Mentioning, TriagedIn, WithBedDays
from pse_reporting.insights.periods import Period, months_on, usual_start
from pse_reporting.insights.word_filters import (
    LIST_SEPARATOR,
    Affecting,
    MentioningAny,
    MentioningNone,
    NotAffecting,
    OnWeekdays,
)

__all__ = [
    "LIST_SEPARATOR",
    "Affecting",
    "ClosedIn",
    "Either",
    "InCluster",
    "Mentioning",
    "MentioningAny",
    "MentioningNone",
    "NotAffecting",
    "OnWeekdays",
    "Period",
    "TriagedIn",
    "WithBedDays",
    "months_on",
    "usual_start",
]
