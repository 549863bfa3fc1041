"""Finding the confirmed or probable terms of an event that always go to an officer.

Only the tag of one of its own officers overrules a suggestion here. Otherwise a ward could tag its way out.
"""

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.routes.marks import has_safeguarding_term, marked_among, note_marked_terms
from pse_reporting.events.visibility import scope_of
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.cases import case_of_text
from pse_reporting.reviews.routes.suggested_terms import LIKELY, suggested_terms
from pse_reporting.reviews.triage import alerts
from pse_reporting.reviews.triage.routing import Team
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term
from similarity import Case


def marked_terms_of(event: Event, *, read_afresh: bool) -> list[Term]:
    """The worker's reading may be still to come, and has nothing for an axis that is tagged.

    `read_afresh` makes up for both, by reading the text here and now.
    """
    taxonomy = catalogue()
    confirmed = [taxonomy.terms[term_id] for term_id in event.term_ids()]
    stored = event.reading.suggestions if hasattr(event, "reading") else []
    probable = suggested_terms(Case({}, taxonomy.confidences(stored)), taxonomy, LIKELY)
    if read_afresh and loaded_models.suggester():
        probable += suggested_terms(case_of_text(event.narrative, {}), taxonomy, LIKELY)
    marked = marked_among([*confirmed, *probable])
    if set(marked) <= set(confirmed):
        return marked
    officer_ids = Team.around(event).officers_of(event)
    by_officers = event.annotations.filter(removed_at=None, added_by__in=officer_ids)
    settled_axis_ids = set(by_officers.values_list("term__axis", flat=True))
    return [term for term in marked if term in confirmed or term.axis_id not in settled_axis_ids]


def would_be_news(event: Event, marked: list[Term]) -> bool:
    if not event.marked_term_id:
        return bool(marked)
    return not event.safeguarding_concern and has_safeguarding_term(marked)


def has_a_lapsed_mark(event: Event) -> bool:
    """Whether an administrator has since taken the mark off its term."""
    return event.marked_term is not None and not marked_among([event.marked_term])


def follow_marks(event: Event, by: User | None) -> None:
    """For use within `changing`, on an event that is open or is just being closed."""
    if has_a_lapsed_mark(event):
        event.marked_term = None
        event.save(update_fields=["marked_term"])
    is_closing_without_an_officer = not event.is_open and not _is_officer_of(by, event)
    marked = marked_terms_of(event, read_afresh=is_closing_without_an_officer)
    send_to_officers(event, marked, by)
    if is_closing_without_an_officer and loaded_models.suggester() is None:
        event.closed_unread = True
        event.save(update_fields=["closed_unread"])


def send_to_officers(event: Event, marked: list[Term], by: User | None) -> None:
    """For use within `changing`. An officer who brings the news has seen it, so it does not wait for one."""
    if note_marked_terms(event, marked):
        event.awaits_officer |= not _is_officer_of(by, event)
        event.save(update_fields=["marked_term", "safeguarding_concern", "awaits_officer"])
        alerts.tell_of_concern(event)


def _is_officer_of(user: User | None, event: Event) -> bool:
    return user is not None and scope_of(user).oversees(event)
