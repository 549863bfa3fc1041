"""The public face of `privacy`: what can be read."""

from pse_reporting.privacy.adopting_lessons import lesson_adopted_from
from pse_reporting.privacy.for_outside_use import events_to_read
from pse_reporting.privacy.identifier_check import Flagged, flagged_in
from pse_reporting.privacy.lessons import PUBLISHED_FIELDS
from pse_reporting.privacy.marked_texts import Marked, keys_of
from pse_reporting.privacy.occurrences import Occurrence, SeenPlace, Strays
from pse_reporting.privacy.redaction import (
    Removal,
    Whereabouts,
    removable_files,
    removable_review_files,
    why_nothing_can_go,
)
from pse_reporting.privacy.retention import expired
from pse_reporting.privacy.retention_list import DueToBeDeleted
from pse_reporting.privacy.sharing_lessons import LessonsFile, own_lessons, preview_lessons_file
from pse_reporting.privacy.texts import values_with

__all__ = [
    "PUBLISHED_FIELDS",
    "DueToBeDeleted",
    "Flagged",
    "LessonsFile",
    "Marked",
    "Occurrence",
    "Removal",
    "SeenPlace",
    "Strays",
    "Whereabouts",
    "events_to_read",
    "expired",
    "flagged_in",
    "keys_of",
    "lesson_adopted_from",
    "own_lessons",
    "preview_lessons_file",
    "removable_files",
    "removable_review_files",
    "values_with",
    "why_nothing_can_go",
]
