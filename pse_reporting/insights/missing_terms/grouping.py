"""Events that have no term for what went wrong, or only "Other", in groups with a proposal for each."""

from collections import defaultdict
from collections.abc import Iterable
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

_CATCH_ALL_LABELS = {"other", "others", "misc", "miscellaneous", "unknown", "unclassified", "not known"}
_FEWEST_IN_A_GROUP = 3
_TYPICAL_EVENTS_ASKED = 6
_CONFIDENCE_THAT_FITS = 0.3
_CONFIDENCE_THAT_HINTS_AT_A_PARENT = 0.2
_SHARE_WITH_THE_WORD_FOR_A_LABEL = 0.6


@dataclass(frozen=True)
class TermChoice:
    """Either a term that exists, or the label and the parent of a new one."""

    term: Term | None = None
    label: str = ""
    parent: Term | None = None


@dataclass(frozen=True)
class Group:
    """Events that read alike, as one officer sees them."""

    user: User
    event_ids: list[int]  # The most typical comes first.

    @classmethod
    def of(cls, user: User, event_ids: Iterable[int]) -> "Group":
        """It takes each event once, and no more of them than can be retagged together."""
        distinct_ids = list(dict.fromkeys(event_ids))
        return cls(user, distinct_ids[:EVENTS_A_RETAGGING])

    @cached_property
    def events(self) -> list[Event]:
        """Any that the user does not oversee are left out."""
        event_by_id = with_details(overseen_by(self.user)).in_bulk(self.event_ids)
        return [event_by_id[pk] for pk in self.event_ids if pk in event_by_id]

    @cached_property
    def words(self) -> list[str]:
        return shared_words(self.events)

    @cached_property
    def proposal(self) -> TermChoice:
        """The term that fits, or else a new one that is named for the word which the events share."""
        confidences = self._mean_confidences()
        parent = None
        if confidences:
            best = max(confidences, key=lambda term: confidences[term])
            if confidences[best] >= _CONFIDENCE_THAT_FITS:
                return TermChoice(term=best)
            if confidences[best] >= _CONFIDENCE_THAT_HINTS_AT_A_PARENT:
                parent = catalogue().ancestors(best)[-1]
        words = shared_words(self.events, least_share=_SHARE_WITH_THE_WORD_FOR_A_LABEL)
        label = words[0].capitalize() if words else ""
        return TermChoice(label=label, parent=parent)

    def _mean_confidences(self) -> dict[Term, float]:
        """In each term that is suggested for the most typical events, other than a catch-all."""
        typical_events = self.events[:_TYPICAL_EVENTS_ASKED]
        axes = [axis.name for axis in catalogue().axes_of_kind(AxisKind.SUBJECT)]
        scope = scope_of(self.user)
        confidences: defaultdict[Term, float] = defaultdict(float)
        for event in typical_events:
            for suggestion in suggest_to(scope, event.narrative, axes=axes):
                if not is_catch_all(suggestion.term):
                    confidences[suggestion.term] += suggestion.confidence / len(typical_events)
        return confidences


def is_catch_all(term: Term) -> bool:
    """Whether its label is such as "Other", "Other (please say)" or "Unknown/not stated"."""
    label = fold(term.label)
    before_any_bracket = label.partition("(")[0]
    before_any_slash = before_any_bracket.partition("/")[0]
    return before_any_slash.strip() in _CATCH_ALL_LABELS


def events_missing_a_term(user: User) -> QuerySet[Event]:
    """Those that are waiting for a drafted term to be published are left out."""
    taxonomy = catalogue()
    catch_all_ids = [term_id for term_id in taxonomy.terms if is_catch_all(taxonomy.current(term_id))]
    subject_tags = Annotation.objects.filter(
        event=OuterRef("pk"), removed_at=None, term__axis__kind=AxisKind.SUBJECT
    )
    says_what_went_wrong = Exists(subject_tags.exclude(term__in=catch_all_ids))
    waiting = Retagging.events.through.objects.filter(retagging__waiting=True).values("event")
    return overseen_by(user).filter(~says_what_went_wrong).exclude(pk__in=waiting)


def missing_term_groups(user: User) -> list[Group]:
    """The newest events that are missing a term, the largest group first. One like no other is in none."""
    newest_ids = newest_first(events_missing_a_term(user)).values_list("pk", flat=True)[:EVENTS_GROUPED]
    index = current_index()
    rows = index.rows_of(list(newest_ids))
    # In order of id, the groups are the same however the index was built.
    rows = rows[index.event_ids(rows).argsort()]
    event_ids = index.event_ids(rows)
    groups = group_points(points_of(index.cases.texts, rows), _FEWEST_IN_A_GROUP)
    return [Group.of(user, event_ids[positions].tolist()) for positions in groups]
