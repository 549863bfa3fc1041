"""The public face of `reviews.triage`: what can be done."""

from pse_reporting.reviews.triage.bulk import BulkResult, BulkStep, step_for_each
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.grading import accept_lower_grade
from pse_reporting.reviews.triage.messaging import add_note, attach_file, write_to_reporter
from pse_reporting.reviews.triage.people import add_person, correct_person, remove_person
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.restricting import exclude_people
from pse_reporting.reviews.triage.saved_filters import forget_filter, save_filter
from pse_reporting.reviews.triage.subject import reword_subject
from pse_reporting.reviews.triage.updating import (
    FirstLook,
    Then,
    acknowledge_alert,
    set_aside,
    triage_event,
    update_event,
)

__all__ = [
    "BulkResult",
    "BulkStep",
    "FirstLook",
    "Then",
    "accept_lower_grade",
    "acknowledge_alert",
    "add_note",
    "add_person",
    "add_to_report",
    "attach_file",
    "correct_person",
    "exclude_people",
    "forget_filter",
    "link_duplicate",
    "remove_person",
    "reword_subject",
    "save_filter",
    "set_aside",
    "step_for_each",
    "triage_event",
    "update_event",
    "write_to_reporter",
]
