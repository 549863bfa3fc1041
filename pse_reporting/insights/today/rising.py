"""What has been reported most of late, for someone who is not shown the clusters."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db.models import FilteredRelation, Q

from ontology import AxisKind
from pse_reporting.accounts.models import User, today
from pse_reporting.events.selection import Selection
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term

_FOUR_WEEKS = timedelta(weeks=4)
_ONE_DAY = timedelta(days=1)
_TERMS_SHOWN = 4


@dataclass(frozen=True)
class RecentTerm:
    term: Term
    selection: Selection
    count: int
    count_before: int  # in the four weeks before those


def commonest_of_late(user: User) -> list[RecentTerm]:
    """The commonest things to go wrong in the last four weeks."""
    day = today()
    terms = catalogue()
    recent = Selection(since=day - _FOUR_WEEKS + _ONE_DAY, until=day)
    before = Selection(since=day - 2 * _FOUR_WEEKS + _ONE_DAY, until=day - _FOUR_WEEKS)
    recent_ids = _event_ids_by_subject(user, recent, terms)
    if not recent_ids:
        return []

    earlier_ids = _event_ids_by_subject(user, before, terms)
    commonest = sorted(recent_ids, key=lambda term_id: (-len(recent_ids[term_id]), term_id))[:_TERMS_SHOWN]
    found = [
        RecentTerm(
            term=term,
            selection=replace(recent, terms=(term,)),
            count=_count_under(term, recent_ids, terms),
            count_before=_count_under(term, earlier_ids, terms),
        )
        for term in dict.fromkeys(map(terms.current, commonest))
    ]
    return sorted(found, key=lambda each: each.count, reverse=True)


def _event_ids_by_subject(user: User, selection: Selection, terms: Catalogue) -> dict[int, set[int]]:
    """By the id of each term for what went wrong, the events that are tagged with that very term."""
    # In an outer join the database must start from these few events, and not from all of a term's tags.
    tags = FilteredRelation("annotations", condition=Q(annotations__removed_at=None))
    rows = selection.events_for(user).alias(tag=tags).values_list("tag__term", "pk")
    by_term = defaultdict(set)
    for term_id, event_id in rows:
        by_term[term_id].add(event_id)
    return {
        term_id: event_ids
        for term_id, event_ids in by_term.items()
        if term_id and terms.terms[term_id].axis.kind == AxisKind.SUBJECT
    }


def _count_under(term: Term, event_ids_by_term: dict[int, set[int]], terms: Catalogue) -> int:
    event_ids: set[int] = set()
    for term_id in terms.descendant_ids(term):
        event_ids.update(event_ids_by_term.get(term_id, ()))
    return len(event_ids)
