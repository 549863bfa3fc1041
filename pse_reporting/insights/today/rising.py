"""What has been reported most of late, for someone who is not shown the clusters."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db.models import Count

from ontology import AxisKind
from pse_reporting.accounts.models import User, today
from pse_reporting.events.models import Annotation
from pse_reporting.events.selection import Selection
from pse_reporting.taxonomy.catalogue import catalogue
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
    recent = Selection(since=day - _FOUR_WEEKS + _ONE_DAY, until=day)
    before = Selection(since=day - 2 * _FOUR_WEEKS + _ONE_DAY, until=day - _FOUR_WEEKS)
    terms = _commonest_terms(user, recent)
    if not terms:
        return []

    columns = {}
    for term in terms:
        columns[f"recent_{term.pk}"] = Count("pk", filter=replace(recent, terms=(term,)).condition(user))
        columns[f"before_{term.pk}"] = Count("pk", filter=replace(before, terms=(term,)).condition(user))
    counts = recent.between(before.since, day).events_for(user).aggregate(**columns)
    found = [
        RecentTerm(
            term, replace(recent, terms=(term,)), counts[f"recent_{term.pk}"], counts[f"before_{term.pk}"]
        )
        for term in terms
    ]
    return sorted(found, key=lambda each: each.count, reverse=True)


def _commonest_terms(user: User, selection: Selection) -> list[Term]:
    terms = catalogue()
    tags = Annotation.objects.filter(
        event__in=selection.events_for(user),
        removed_at=None,
        term__axis__in=terms.axes_of_kind(AxisKind.SUBJECT),
    )
    counted = tags.values("term").annotate(events=Count("event")).order_by("-events", "term")
    return list(dict.fromkeys(terms.current(row["term"]) for row in counted[:_TERMS_SHOWN]))
