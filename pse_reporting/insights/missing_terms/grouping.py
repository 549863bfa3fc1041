"""Events that have no term for what went wrong, or only "Other", in groups with a proposal for each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ontology import AxisKind
from ontology.text import fold
from patterns.grouping import group_points, points_of
from pse_reporting.accounts.models import User
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.insights.models import Retagging
from pse_reporting.insights.shared_words import SharedWords
from pse_reporting.insights.term_matrix import rows_overseen_by
from pse_reporting.limits import EVENTS_A_RETAGGING, EVENTS_GROUPED
from pse_reporting.matching.search.index import Index, current_index
from pse_reporting.matching.text.suggestions import confidences_for
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term
from similarity.space import CONFIRMED, Integers, Mask

_CATCH_ALL_LABELS = {"other", "others", "misc", "miscellaneous", "unknown", "unclassified", "not known"}
_FEWEST_IN_A_GROUP = 3
_TYPICAL_EVENTS_ASKED = 6
_EVENTS_SHOWN = 3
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
    events: list[Event]  # Those that the user oversees. In a list of groups, they are only the first few.
    _shared_words: SharedWords

    @classmethod
    def of(cls, user: User, event_ids: Iterable[int]) -> "Group":
        """It takes each event once, and no more of them than can be retagged together."""
        distinct_ids = list(dict.fromkeys(event_ids))[:EVENTS_A_RETAGGING]
        events = _in_order(overseen_by(user).prefetch_related("reports").in_bulk(distinct_ids), distinct_ids)
        [shared_words] = SharedWords.of_each([[event.pk for event in events]])
        return cls(user, distinct_ids, events, shared_words)

    @classmethod
    def each_of(cls, user: User, groups: Sequence[list[int]]) -> list["Group"]:
        """For groups that `missing_terms` gave this user. They share a few queries."""
        shown_ids = [event_id for event_ids in groups for event_id in event_ids[:_EVENTS_SHOWN]]
        shown = with_details(overseen_by(user)).in_bulk(shown_ids)
        return [
            cls(user, event_ids, _in_order(shown, event_ids), shared_words)
            for event_ids, shared_words in zip(groups, SharedWords.of_each(groups), strict=True)
        ]

    @cached_property
    def words(self) -> list[str]:
        return self._shared_words.best()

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
        words = self._shared_words.best(least_share=_SHARE_WITH_THE_WORD_FOR_A_LABEL)
        label = words[0].capitalize() if words else ""
        return TermChoice(label=label, parent=parent)

    def _mean_confidences(self) -> dict[Term, float]:
        """In each term that is suggested for the most typical events, other than a catch-all."""
        typical = self._shared_words.passages[:_TYPICAL_EVENTS_ASKED]
        axes = [axis.name for axis in catalogue().axes_of_kind(AxisKind.SUBJECT)]
        means: defaultdict[Term, float] = defaultdict(float)
        for confidences in confidences_for(scope_of(self.user), typical, axes):
            for term, confidence in confidences.items():
                if not is_catch_all(term):
                    means[term] += confidence / len(typical)
        return means


def _in_order(event_by_id: Mapping[int, Event], event_ids: list[int]) -> list[Event]:
    return [event_by_id[event_id] for event_id in event_ids if event_id in event_by_id]


def is_catch_all(term: Term) -> bool:
    """Whether its label is such as "Other", "Other (please say)" or "Unknown/not stated"."""
    label = fold(term.label)
    before_any_bracket = label.partition("(")[0]
    before_any_slash = before_any_bracket.partition("/")[0]
    return before_any_slash.strip() in _CATCH_ALL_LABELS


@dataclass(frozen=True)
class MissingTerms:
    count: int
    groups: list[list[int]]  # The events' ids, the largest group first. One like no other is in none.


def missing_terms(user: User) -> MissingTerms:
    """How many of an officer's events are missing a term, and the groups that the newest of them make."""
    index = current_index()
    rows = _rows_missing_a_term(user, index)
    newest = rows[np.lexsort((index.event_ids(rows), index.days(rows)))[-EVENTS_GROUPED:]]
    # In order of id, the groups are the same however the index was built.
    newest = newest[index.event_ids(newest).argsort()]
    event_ids = index.event_ids(newest)
    groups = group_points(points_of(index.cases.texts, newest), _FEWEST_IN_A_GROUP)
    return MissingTerms(len(rows), [event_ids[places[:EVENTS_A_RETAGGING]].tolist() for places in groups])


def _rows_missing_a_term(user: User, index: Index) -> Integers:
    """Those that are waiting for a drafted term to be published are left out."""
    tags = index.cases.terms
    is_telling = _tells_what_went_wrong(index.catalogue)[tags.terms] & (tags.confidences == CONFIRMED)
    telling_so_far = np.append(0, np.cumsum(is_telling))
    has_a_term = np.diff(telling_so_far[tags.starts]) > 0

    rows = rows_overseen_by(user, index)
    rows = rows[~has_a_term[rows]]
    waiting = Retagging.events.through.objects.filter(retagging__waiting=True)
    waiting_ids = list(waiting.values_list("event", flat=True))
    return rows[~np.isin(index.event_ids(rows), waiting_ids)]


@lru_cache(maxsize=1)
def _tells_what_went_wrong(taxonomy: Catalogue) -> Mask:
    """For each term's id."""
    tells = np.zeros(taxonomy.space.size, bool)
    for term_id, term in taxonomy.terms.items():
        tells[term_id] = term.axis.kind == AxisKind.SUBJECT and not is_catch_all(taxonomy.current(term_id))
    return tells
