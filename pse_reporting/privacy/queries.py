"""The public face of `privacy`: what can be read."""

from pse_reporting.privacy.identifier_check import Flagged, flagged_in
from pse_reporting.privacy.lessons import PUBLISHED_FIELDS
from pse_reporting.privacy.names import MARK
from pse_reporting.privacy.occurrences import Occurrence, SeenPlace, Strays
from pse_reporting.privacy.redaction import Removal, Whereabouts, removable_files, why_nothing_can_go
from pse_reporting.privacy.retention import expired
from pse_reporting.privacy.texts import values_with

__all__ = [
    "MARK",
    "PUBLISHED_FIELDS",
    "Flagged",
    "Occurrence",
    "Removal",
    "SeenPlace",
    "Strays",
    "Whereabouts",
    "expired",
    "flagged_in",
    "removable_files",
    "values_with",
    "why_nothing_can_go",
]
