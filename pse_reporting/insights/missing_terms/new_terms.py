"""A newly published term is offered the past events that fit it. An officer confirms them."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Max, Q, QuerySet

from ontology import AxisKind
from ontology.text import words
from pse_reporting.accounts.models import Role, User, today
from pse_reporting.events.listing import newest_first, tagged_under
from pse_reporting.events.models import Event, Report
from pse_reporting.events.visibility import overseen_by
from pse_reporting.jobs.leases import work_through
from pse_reporting.limits import EVENTS_A_RETAGGING, EVENTS_CHECKED_FOR_A_TERM
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text.suggestions import WORTH_OFFERING
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Release, Term

_DAYS_NEW = 90
# A larger release loads a whole taxonomy, and fills no gap in one.
_MOST_TERMS_ADDED = 50
_WORDS_BETWEEN = 2


def new_terms() -> list[Term]:
    """The terms for what went wrong that were published lately, the latest release's first."""
    return _terms_added_by(_recent_releases())


def events_that_fit(officer: User, term: Term) -> list[int]:
    """The ids of events that lack the term, and that either name it or have it suggested."""
    lacking = overseen_by(officer).exclude(tagged_under([term]))
    event_ids = [*_events_that_name(term, lacking), *_events_with_it_suggested(term, lacking)]
    return list(dict.fromkeys(event_ids))[:EVENTS_A_RETAGGING]


def offer_past_events() -> None:
    work_through("offering past events", _newest_release, _tell_officers)


def _newest_release() -> int:
    return Release.objects.aggregate(newest=Max("pk"))["newest"] or 0


def _tell_officers(start: int, end: int) -> int:
    terms = _terms_added_by(_recent_releases().filter(pk__gt=start, pk__lte=end))
    for officer in User.objects.with_role(Role.OFFICER):
        if any(events_that_fit(officer, term) for term in terms):
            text = "A new term has been published, and some past events may fit it."
            notify([officer], f"past events {end}", text, Link(Page.MISSING_TERMS))
    return end


def _recent_releases() -> QuerySet[Release]:
    since = today() - timedelta(days=_DAYS_NEW)
    return Release.objects.filter(day__gte=since, added__range=(1, _MOST_TERMS_ADDED))


def _terms_added_by(releases: Iterable[Release]) -> list[Term]:
    accepted = catalogue().accepted
    terms = []
    for release in releases:
        for axis_name, undo in release.undo.items():
            # Undoing an addition retires the term.
            keys = [(axis_name, undone["code"]) for undone in undo["terms"] if undone["retired"]]
            terms += [accepted.term(*key) for key in keys if key in accepted.ids]
    return [term for term in dict.fromkeys(terms) if term.axis.kind == AxisKind.SUBJECT and not term.retired]


def _events_that_name(term: Term, events: QuerySet[Event]) -> list[int]:
    names = [_singular_words(name) for name in (term.label, *term.synonyms) if words(name)]
    if not names:
        return []
    has_the_words = Q()
    for name in names:
        has_the_words |= Q(*[Q(narrative__icontains=word) for word in name])
    reports = Report.objects.filter(has_the_words, event__in=events).order_by("-event_id")
    event_ids = []
    for event_id, narrative in reports.values_list("event", "narrative")[:EVENTS_CHECKED_FOR_A_TERM]:
        narrative_words = _singular_words(narrative)
        if any(_stand_together(name, narrative_words) for name in names):
            event_ids.append(event_id)
    return event_ids


def _singular_words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in words(text)]


def _stand_together(name: list[str], narrative_words: list[str]) -> bool:
    """They may be in any order, so "lost dentures" is found in "her dentures were lost"."""
    wanted = set(name)
    width = len(name) + _WORDS_BETWEEN
    starts = [position for position, word in enumerate(narrative_words) if word in wanted]
    return any(wanted.issubset(narrative_words[start : start + width]) for start in starts)


def _events_with_it_suggested(term: Term, events: QuerySet[Event]) -> list[int]:
    newest_ids = list(newest_first(events).values_list("pk", flat=True)[:EVENTS_CHECKED_FOR_A_TERM])
    readings = Reading.objects.filter(event__in=newest_ids).order_by("-event_id")
    event_ids = []
    for event_id, suggestions in readings.values_list("event", "suggestions"):
        if dict(suggestions).get(term.pk, 0) >= WORTH_OFFERING:
            event_ids.append(event_id)
    return event_ids
