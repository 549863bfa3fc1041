"""The public face of `events`: what can be done."""

from pse_reporting.events.attachments.cleaning import TOO_LARGE, CleanFile, clean_file
from pse_reporting.events.attachments.opening import note_attachment_viewed
from pse_reporting.events.filing import KeyUsedError, file_report, take_by_phone
from pse_reporting.events.public_reports import file_public_report
from pse_reporting.events.reporters.visits import finish_visit
from pse_reporting.events.tagging import confirm_suggested_tags, retag_event

__all__ = [
    "TOO_LARGE",
    "CleanFile",
    "KeyUsedError",
    "clean_file",
    "confirm_suggested_tags",
    "file_public_report",
    "file_report",
    "finish_visit",
    "note_attachment_viewed",
    "retag_event",
    "take_by_phone",
]
