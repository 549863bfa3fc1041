"""The lessons most worth writing or approving: those that would answer the most reports."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from operator import attrgetter

from ontology import AxisKind
from pse_reporting.accounts.models import User, today
from pse_reporting.events.lessons import editable_lessons, published_lessons
from pse_reporting.events.models import Annotation, Lesson
from pse_reporting.events.visibility import overseen_by
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term

LOOK_BACK = timedelta(days=365)

_MOST_TOPICS = 20
_MOST_UNPUBLISHED = 200  # Only the newest are ranked, since an import can bring thousands.


@dataclass(frozen=True)
class WantedLesson:
    """An unpublished lesson to approve, or else a term to write about."""

    reports: int
    unpublished: Lesson | None = None
    term: Term | None = None
    event_id: int | None = None  # The newest event with the term, to start writing from.


def lesson_queue(officer: User) -> list[WantedLesson]:
    """A report is answered once a published lesson has one of its terms for what went wrong."""
    terms = catalogue()
    unanswered = _subjects_of_unanswered_events(officer, terms)
    unpublished = editable_lessons(officer).filter(published_on=None).prefetch_related("terms")

    queue = []
    written_about: set[Term] = set()
    for lesson in unpublished[:_MOST_UNPUBLISHED]:
        lesson_terms = {terms.current(term_id) for term_id in lesson.term_ids()}
        written_about |= lesson_terms
        reports = sum(not lesson_terms.isdisjoint(subjects) for subjects in unanswered.values())
        queue.append(WantedLesson(reports, unpublished=lesson))
    queue += _topics_to_write_about(unanswered, written_about)
    return sorted(queue, key=attrgetter("reports"), reverse=True)


def _subjects_of_unanswered_events(officer: User, terms: Catalogue) -> dict[int, set[Term]]:
    """By event, the terms for what went wrong in it."""
    recent = overseen_by(officer).filter(day__gte=today() - LOOK_BACK)
    tags = Annotation.objects.filter(event__in=recent, removed_at=None, term__axis__kind=AxisKind.SUBJECT)
    by_event = defaultdict(set)
    for event_id, term_id in tags.values_list("event", "term"):
        by_event[event_id].add(terms.current(term_id))
    taught_ids = published_lessons().exclude(terms=None).values_list("terms", flat=True)
    taught = {terms.current(term_id) for term_id in taught_ids}
    return {event_id: subjects for event_id, subjects in by_event.items() if subjects.isdisjoint(taught)}


def _topics_to_write_about(unanswered: dict[int, set[Term]], written_about: set[Term]) -> list[WantedLesson]:
    counts: Counter[Term] = Counter()
    for subjects in unanswered.values():
        counts.update(subjects - written_about)
    topics = []
    for term, reports in counts.most_common(_MOST_TOPICS):
        newest_id = max(event_id for event_id, subjects in unanswered.items() if term in subjects)
        topics.append(WantedLesson(reports, term=term, event_id=newest_id))
    return topics
