"""The public face of `privacy`: what can be done."""

from pse_reporting.privacy.adopting_lessons import adopt_lesson
from pse_reporting.privacy.for_outside_use import export_for_outside_use
from pse_reporting.privacy.holds import hold_event
from pse_reporting.privacy.identifier_check import UnapprovedError
from pse_reporting.privacy.lessons import save_lesson
from pse_reporting.privacy.meetings import record_decisions, save_meeting
from pse_reporting.privacy.redaction import look_for, redact
from pse_reporting.privacy.retention_rules import save_retention
from pse_reporting.privacy.sharing_lessons import share_lessons
from pse_reporting.privacy.summaries import save_summary

__all__ = [
    "UnapprovedError",
    "adopt_lesson",
    "export_for_outside_use",
    "hold_event",
    "look_for",
    "record_decisions",
    "redact",
    "save_lesson",
    "save_meeting",
    "save_retention",
    "save_summary",
    "share_lessons",
]
