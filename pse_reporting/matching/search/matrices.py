"""The background work that keeps the matrices and the weights current."""

import numpy as np
from django.db import transaction

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.listing import with_details
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.models import Neighbour, TermMatrix
from pse_reporting.matching.search.index import Filters, current_index
from pse_reporting.matching.search.similar import Options, start_search
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.taxonomy.catalogue import TAXONOMY

NEIGHBOURS_KEPT = 10
RELATED_TERMS_KEPT = 8
_CHANGES_A_SLICE = 25
_TERMS_A_BLOCK = 200


def update_matrices() -> None:
    work_through("neighbours", lambda: counters.value(CHANGES), _find_neighbours)
    work_through("term matrix", lambda: counters.value(CHANGES) + counters.value(TAXONOMY), _relate_terms)


def _find_neighbours(start: int, end: int) -> int:
    end = min(end, start + _CHANGES_A_SLICE)
    changed, _ = changed_between(start, end, edits_only=True)
    events = list(with_details(visible_to(OPERATOR)).select_related("reading").filter(pk__in=changed))
    if not events:
        return end
    index = current_index()
    neighbours = []
    for event in events:
        others = index.allowed(scope_of(OPERATOR), Filters(until=event.day))
        others[index.rows_of([event.pk])] = False
        search = start_search(index, case_of_event(event), Options())
        neighbours += [
            Neighbour(event=event, other_id=index.event_id(match.case), score=match.score)
            for match in search.top(NEIGHBOURS_KEPT, others)
            if match.close
        ]
    with transaction.atomic():
        Neighbour.objects.filter(event__in=events).delete()
        Neighbour.objects.bulk_create(neighbours, ignore_conflicts=True)
    return end


def _relate_terms(start: int, end: int) -> int:
    index = current_index()
    scorer = index.cases.scorer
    for column, axis in enumerate(index.catalogue.axes.values()):
        used = np.flatnonzero((scorer.space.axis_of == column) * scorer.counts.per_term)
        nearest = {}
        for first in range(0, len(used), _TERMS_A_BLOCK):
            block = used[first : first + _TERMS_A_BLOCK]
            for term, row in zip(block, scorer.lin(block)[:, used], strict=True):
                row[used == term] = 0
                closest = np.argsort(-row, kind="stable")[:RELATED_TERMS_KEPT]
                nearest[str(term)] = [[int(used[i]), round(float(row[i]), 4)] for i in closest if row[i] > 0]
        TermMatrix.objects.update_or_create(axis=axis, defaults={"nearest": nearest})
    return end
