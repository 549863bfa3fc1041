"""The lessons most worth writing or approving: those that would answer the most reports."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta

from ontology import AxisKind
from pse_reporting.accounts.models import User, today
from pse_reporting.events.models import Annotation, Lesson
from pse_reporting.events.visibility import editable_lessons, overseen_by, published_lessons
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

LOOK_BACK = timedelta(days=365)
_MOST_TOPICS = 20
_MOST_DRAFTS = 200  # the newest; an import can bring thousands


@dataclass(frozen=True)
class Wanted:
    reports: int
    draft: Lesson | None = None
    term: Term | None = None
    event_id: int | None = None  # the newest, to start from


def lesson_queue(officer: User) -> list[Wanted]:
    """A report is answered once a published lesson has one of its terms for what went wrong."""
    terms = catalogue()
    recent = overseen_by(officer).filter(day__gte=today() - LOOK_BACK)
    tags = Annotation.objects.filter(event__in=recent, removed_at=None, term__axis__kind=AxisKind.SUBJECT)
    by_event = defaultdict(set)
    for event_id, term_id in tags.values_list("event", "term"):
        by_event[event_id].add(terms.current(term_id))
    taught = {
        terms.current(pk) for pk in published_lessons().exclude(terms=None).values_list("terms", flat=True)
    }
    unanswered = {event_id: own for event_id, own in by_event.items() if own.isdisjoint(taught)}

    queue, drafted = [], set()
    for draft in editable_lessons(officer).filter(published_on=None).prefetch_related("terms")[:_MOST_DRAFTS]:
        drafted |= (own := set(map(terms.current, draft.term_ids())))
        queue.append(Wanted(sum(not own.isdisjoint(tagged) for tagged in unanswered.values()), draft=draft))
    counts = Counter(term for own in unanswered.values() for term in own - drafted)
    for term, count in counts.most_common(_MOST_TOPICS):
        queue.append(
            Wanted(count, term=term, event_id=max(pk for pk, own in unanswered.items() if term in own))
        )
    return sorted(queue, key=lambda wanted: -wanted.reports)
