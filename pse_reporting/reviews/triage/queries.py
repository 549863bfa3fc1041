"""The public face of `reviews.triage`: what can be read."""

from pse_reporting.reviews.triage.alerts import awaits_acknowledgement
from pse_reporting.reviews.triage.due_soonest import due_soonest, owed_by
from pse_reporting.reviews.triage.flags import flags_of
from pse_reporting.reviews.triage.inbox import (
    id_of_next_in_inbox,
    inbox_of,
    open_events,
)
from pse_reporting.reviews.triage.likely_duplicates import likely_duplicates
from pse_reporting.reviews.triage.listed_events import ListedEvent, as_listed, sorted_by
from pse_reporting.reviews.triage.messaging import other_reports_of, who_reads_a_copy, who_reads_a_message
from pse_reporting.reviews.triage.needs import Need, Needing
from pse_reporting.reviews.triage.next_steps import NextSteps, next_steps
from pse_reporting.reviews.triage.opened_event import OpenedEvent, ShownReport, open_event
from pse_reporting.reviews.triage.people import fields_for_officers
from pse_reporting.reviews.triage.restricting import can_be_shown_to_managers_again, is_kept_from_managers
from pse_reporting.reviews.triage.routing import units_with_no_officer_but_their_manager
from pse_reporting.reviews.triage.updating import FACTS, GRADES

__all__ = [
    "FACTS",
    "GRADES",
    "ListedEvent",
    "Need",
    "Needing",
    "NextSteps",
    "OpenedEvent",
    "ShownReport",
    "as_listed",
    "awaits_acknowledgement",
    "can_be_shown_to_managers_again",
    "due_soonest",
    "fields_for_officers",
    "flags_of",
    "id_of_next_in_inbox",
    "inbox_of",
    "is_kept_from_managers",
    "likely_duplicates",
    "next_steps",
    "open_event",
    "open_events",
    "other_reports_of",
    "owed_by",
    "sorted_by",
    "units_with_no_officer_but_their_manager",
    "who_reads_a_copy",
    "who_reads_a_message",
]
