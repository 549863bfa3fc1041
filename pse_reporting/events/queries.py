"""The public face of `events`: what can be read."""

from pse_reporting.events.attachments.opening import attachments_visible_to, reporters_own_attachments
from pse_reporting.events.attachments.storing import file_for_readers
from pse_reporting.events.figures import NOT_BY_WORDS, is_coded, reader_of_figures
from pse_reporting.events.filing import default_identity
from pse_reporting.events.holds import everything_is_held
from pse_reporting.events.lesson_queue import lesson_queue
from pse_reporting.events.lessons import check_lesson, editable_lessons, published_lessons, readable_lessons
from pse_reporting.events.linking import people_kept_from
from pse_reporting.events.listing import (
    conversation_for,
    events_covered_by,
    find_by_reference,
    is_tagged,
    newest_first,
    untagged_events,
    with_details,
    with_whole_reports,
)
from pse_reporting.events.public_reports import answers_owed, contacts_known_to
from pse_reporting.events.reporters.assurances import who_will_not_see
from pse_reporting.events.reporters.conversation import (
    first_thanks,
    open_questions,
    progress_of,
    reply_is_for_officers,
    who_reads_a_reply,
)
from pse_reporting.events.reporters.receipts import Receipt, find_receipt
from pse_reporting.events.reporters.visits import is_finished
from pse_reporting.events.selection import DatedBy, Narrowing, Selection
from pse_reporting.events.selection_words import UNGRADED
from pse_reporting.events.sight.report_parts import may_read_in_history, reporter_name
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.tag_lists import (
    tags_as_filed,
    tags_by_axis,
    tags_for_a_lesson,
    tags_to_triage,
)
from pse_reporting.events.term_changes import draft_changes
from pse_reporting.events.visibility import (
    overseen_by,
    reports_by,
    require_oversight,
    scope_of,
    units_in_scope,
    visible_to,
)
from pse_reporting.events.words.letter_case import containing

__all__ = [
    "NOT_BY_WORDS",
    "UNGRADED",
    "DatedBy",
    "Narrowing",
    "Receipt",
    "Scope",
    "Selection",
    "answers_owed",
    "attachments_visible_to",
    "check_lesson",
    "contacts_known_to",
    "containing",
    "conversation_for",
    "default_identity",
    "draft_changes",
    "editable_lessons",
    "events_covered_by",
    "everything_is_held",
    "file_for_readers",
    "find_by_reference",
    "find_receipt",
    "first_thanks",
    "is_coded",
    "is_finished",
    "is_tagged",
    "lesson_queue",
    "may_read_in_history",
    "newest_first",
    "open_questions",
    "overseen_by",
    "people_kept_from",
    "progress_of",
    "published_lessons",
    "readable_lessons",
    "reader_of_figures",
    "reply_is_for_officers",
    "reporter_name",
    "reporters_own_attachments",
    "reports_by",
    "require_oversight",
    "scope_of",
    "tags_as_filed",
    "tags_by_axis",
    "tags_for_a_lesson",
    "tags_to_triage",
    "units_in_scope",
    "untagged_events",
    "visible_to",
    "who_reads_a_reply",
    "who_will_not_see",
    "with_details",
    "with_whole_reports",
]
