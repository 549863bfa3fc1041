"""Events that have no term for what went wrong, or only "Other", in groups with a proposal for each."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet

from ontology import AxisKind
from ontology.text import fold
from patterns.grouping import group_points, points_of
from pse_reporting.accounts.models import User
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Annotation, Event
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.insights.models import Retagging
from pse_reporting.insights.shared_words import shared_words
from pse_reporting.limits import EVENTS_A_RETAGGING, EVENTS_GROUPED
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.text.suggestions import suggest_to
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_CATCH_ALLS = {"other", "others", "misc", "miscellaneous", "unknown", "unclassified", "not known"}
_EVENTS_READ = 6
_FITS = 0.3
_HINTS_AT_A_PARENT = 0.2
_FEWEST_IN_A_GROUP = 3


def is_catch_all(term: Term) -> bool:
    return fold(term.label).partition("(")[0].partition("/")[0].strip() in _CATCH_ALLS


def unsorted_events(user: User) -> QuerySet[Event]:
    terms = catalogue()
    vague = [pk for pk in terms.terms if is_catch_all(terms.current(pk))]
    telling = Annotation.objects.filter(
        event=OuterRef("pk"), removed_at=None, term__axis__kind=AxisKind.SUBJECT
    )
    waiting = Retagging.events.through.objects.filter(retagging__waiting=True).values("event")
    return overseen_by(user).filter(~Exists(telling.exclude(term__in=vague))).exclude(pk__in=waiting)


@dataclass(frozen=True)
class Proposal:
    term: Term | None  # one that exists; or else a new one:
    label: str = ""
    parent: Term | None = None


@dataclass(frozen=True)
class Group:
    user: User
    event_ids: list[int]  # the most typical first

    @cached_property
    def events(self) -> list[Event]:
        found = with_details(overseen_by(self.user)).in_bulk(self.event_ids)
        return [found[pk] for pk in self.event_ids if pk in found]

    @cached_property
    def words(self) -> list[str]:
        return shared_words(self.events)

    @cached_property
    def proposal(self) -> Proposal:
        terms, read = catalogue(), self.events[:_EVENTS_READ]
        axes = [axis.name for axis in terms.axes_of_kind(AxisKind.SUBJECT)]
        support = defaultdict[Term, float](float)
        scope = scope_of(self.user)
        for event in read:
            for offer in suggest_to(scope, event.narrative, axes=axes):
                support[offer.term] += 0 if is_catch_all(offer.term) else offer.confidence / len(read)
        best = max(support, key=support.__getitem__, default=None)
        if best and support[best] >= _FITS:
            return Proposal(best)
        parent = terms.ancestors(best)[-1] if best and support[best] >= _HINTS_AT_A_PARENT else None
        return Proposal(None, next(iter(shared_words(self.events, share=0.6)), "").capitalize(), parent)


def other_groups(user: User) -> list[Group]:
    """Of the newest such events. One that is like no other is in no group."""
    ids = list(newest_first(unsorted_events(user)).values_list("pk", flat=True)[:EVENTS_GROUPED])
    index = current_index()
    rows = index.rows_of(ids)
    rows = rows[index.event_ids(rows).argsort()]
    groups = group_points(points_of(index.cases.texts, rows), _FEWEST_IN_A_GROUP)
    return [Group(user, index.event_ids(rows[group[:EVENTS_A_RETAGGING]]).tolist()) for group in groups]
