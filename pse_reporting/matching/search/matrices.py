"""The background work that keeps each event's neighbours and each axis's term matrix current."""

import numpy as np
from django.db import transaction

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.models import Neighbour, TermMatrix
from pse_reporting.matching.search.index import Filters, Index, current_index, tidy_index
from pse_reporting.matching.search.similar import Options, start_search
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.taxonomy.catalogue import TAXONOMY
from similarity.measures import Scorer
from similarity.space import Floats, Integers

_NEIGHBOURS_KEPT = 10
_RELATED_TERMS_KEPT = 8
_CHANGES_A_SLICE = 25
_TERMS_A_BLOCK = 200
_DECIMALS_KEPT = 4


def update_matrices() -> None:
    work_through("neighbours", _changes_to_events, _update_neighbours)
    work_through("term matrix", _changes_to_events_and_terms, _update_term_matrices)


def _changes_to_events() -> int:
    return counters.value(CHANGES)


def _changes_to_events_and_terms() -> int:
    return counters.value(CHANGES) + counters.value(TAXONOMY)


def _update_neighbours(start: int, end: int) -> int:
    end = min(end, start + _CHANGES_A_SLICE)
    edited_ids, _batches = changed_between(start, end, edits_only=True)
    events = list(with_details(visible_to(OPERATOR)).select_related("reading").filter(pk__in=edited_ids))
    if not events:
        return end
    index = current_index()
    neighbours = []
    for event in events:
        neighbours += _neighbours_of(event, index)
    with transaction.atomic():
        Neighbour.objects.filter(event__in=events).delete()
        Neighbour.objects.bulk_create(neighbours, ignore_conflicts=True)
    return end


def _neighbours_of(event: Event, index: Index) -> list[Neighbour]:
    """The event's close matches among those that happened no later."""
    candidates = index.allowed(scope_of(OPERATOR), Filters(until=event.day))
    candidates[index.rows_of([event.pk])] = False
    search = start_search(index.cases, case_of_event(event), Options())
    return [
        Neighbour(event=event, other_id=index.event_id(match.case), score=match.score)
        for match in search.top(_NEIGHBOURS_KEPT, candidates)
        if match.close
    ]


def _update_term_matrices(start: int, end: int) -> int:
    index = tidy_index()
    scorer = index.cases.scorer
    for axis_number, axis in enumerate(index.catalogue.axes.values()):
        is_on_axis = scorer.space.axis_of == axis_number
        terms_in_use = np.flatnonzero(is_on_axis & (scorer.counts.per_term != 0))
        TermMatrix.objects.update_or_create(
            axis=axis, defaults={"nearest": _nearest_to_each(terms_in_use, scorer)}
        )
    return end


def _nearest_to_each(term_ids: Integers, scorer: Scorer) -> dict[str, list[tuple[int, float]]]:
    """The terms are taken a block at a time, so that a large axis never needs its whole matrix in memory."""
    nearest = {}
    for first in range(0, len(term_ids), _TERMS_A_BLOCK):
        block = term_ids[first : first + _TERMS_A_BLOCK]
        for term_id, similarities in zip(block, scorer.lin(block)[:, term_ids], strict=True):
            similarities[term_ids == term_id] = 0
            nearest[str(term_id)] = _most_similar(term_ids, similarities)
    return nearest


def _most_similar(term_ids: Integers, similarities: Floats) -> list[tuple[int, float]]:
    best_places = np.argsort(-similarities, kind="stable")[:_RELATED_TERMS_KEPT]
    return [
        (int(term_ids[place]), round(float(similarities[place]), _DECIMALS_KEPT))
        for place in best_places
        if similarities[place] > 0
    ]
