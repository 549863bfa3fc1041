"""The public face of `privacy`: what can be read."""

from pse_reporting.privacy.belonging import WRITTEN
from pse_reporting.privacy.identifier_check import Flagged, flagged_in
from pse_reporting.privacy.lessons import PUBLISHED_FIELDS
from pse_reporting.privacy.names import MARK
from pse_reporting.privacy.occurrences import Occurrence, SeenPlace, Strays
from pse_reporting.privacy.oversight import EVENT, entries_visible_to, sees_every_event
from pse_reporting.privacy.redaction import Removal, Whereabouts, removable_files, why_nothing_can_go
from pse_reporting.privacy.retention import expired
from pse_reporting.privacy.texts import values_with

__all__ = [
    "EVENT",
    "MARK",
    "PUBLISHED_FIELDS",
    "WRITTEN",
    "Flagged",
    "Occurrence",
    "Removal",
    "SeenPlace",
    "Strays",
    "Whereabouts",
    "entries_visible_to",
    "expired",
    "flagged_in",
    "removable_files",
    "sees_every_event",
    "values_with",
    "why_nothing_can_go",
]
