"""The worker's training of the factor maps."""

from dataclasses import dataclass

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from scipy.sparse import csr_array

from ontology import AxisKind
from patterns.factors import logistic, naive_bayes, together
from patterns.robustness import WEAK, check_edges
from pse_reporting.accounts.models import Unit, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.listing import newest_first
from pse_reporting.events.models import Annotation, Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.factors.tautologies import TAUTOLOGY, is_tautology
from pse_reporting.insights.models import Edge, FactorMap
from pse_reporting.insights.retraining import NEWEST_EVENTS_TRAINED_ON, retraining_count
from pse_reporting.insights.term_matrix import TermMatrix, term_matrix_of
from pse_reporting.jobs.leases import work_through
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Axis, Term
from similarity.space import Integers

MAPS_ASKED_FOR = "maps"  # This is the name of a counter.
_MOST_TERMS_AN_AXIS = 300
_DAYS_A_PERIOD = 183
_EDGES_A_QUERY = 500


@dataclass(frozen=True)
class _Side:
    """The terms at one end of a map's edges, and a column for each that says which events have it."""

    terms: list[Term]
    columns: csr_array


def update_factor_maps() -> None:
    def learn_in_one_slice(start: int, end: int) -> int:
        _add_the_usual_map()
        for factor_map in FactorMap.objects.select_related("source", "target"):
            _store_edges(factor_map, _learn_edges(factor_map))
        return end

    work_through("factor maps", lambda: retraining_count(MAPS_ASKED_FOR), learn_in_one_slice)


def events_in_map(factor_map: FactorMap, events: QuerySet[Event]) -> QuerySet[Event]:
    """Those with a term on both axes. On an empty axis nothing was recorded, though a term may apply."""
    for axis_id in (factor_map.source_id, factor_map.target_id):
        tags = Annotation.objects.filter(removed_at=None, term__axis=axis_id)
        events = events.filter(pk__in=tags.values("event"))
    return events


def _add_the_usual_map() -> None:
    """Nobody has to ask for the map of contributing factors and what went wrong."""
    taxonomy = catalogue()
    circumstances = taxonomy.axes_of_kind(AxisKind.CIRCUMSTANCE)
    subjects = taxonomy.axes_of_kind(AxisKind.SUBJECT)
    if circumstances and subjects:
        FactorMap.objects.get_or_create(source=circumstances[0], target=subjects[0])


def _learn_edges(factor_map: FactorMap) -> list[Edge]:
    events = newest_first(events_in_map(factor_map, visible_to(OPERATOR)))
    matrix = term_matrix_of(events, most=NEWEST_EVENTS_TRAINED_ON)
    # A source would share its credit with an ancestor that stood beside it.
    sources = _commonest_terms(_finest_terms(matrix), factor_map.source, matrix.catalogue)
    targets = _commonest_terms(matrix.counts_under, factor_map.target, matrix.catalogue)

    checked_edges = check_edges(sources.columns, targets.columns, _possible_confounders(matrix))
    if not checked_edges:
        return []
    by_logistic = logistic(sources.columns, targets.columns)
    by_naive_bayes = naive_bayes(sources.columns, targets.columns)
    edges = [
        Edge(
            map=factor_map,
            source=sources.terms[checked.source],
            target=targets.terms[checked.target],
            noisy_or=checked.strength,
            low=checked.low,
            high=checked.high,
            logistic=float(by_logistic[checked.source, checked.target]),
            naive_bayes=float(by_naive_bayes[checked.source, checked.target]),
            flaw=checked.flaw,
        )
        for checked in checked_edges
    ]
    _mark_tautologies(edges, sources, targets, matrix.catalogue)
    return edges


def _mark_tautologies(edges: list[Edge], sources: _Side, targets: _Side, taxonomy: Catalogue) -> None:
    with_both = together(sources.columns, targets.columns)
    for edge in edges:
        counts = with_both[sources.terms.index(edge.source)]
        events_by_target = dict(zip(targets.terms, counts.tolist(), strict=True))
        if is_tautology(edge.source, edge.target, events_by_target, taxonomy):
            edge.flaw = TAUTOLOGY


def _finest_terms(matrix: TermMatrix) -> csr_array:
    """Each event keeps only the terms under which it has no other."""
    terms_at_or_under = matrix.counts_under.astype(np.float32) @ matrix.catalogue.space.ancestors
    return csr_array(matrix.counts_under.multiply(terms_at_or_under == 1))


def _commonest_terms(counts_under: csr_array, axis: Axis, taxonomy: Catalogue) -> _Side:
    is_on_axis = taxonomy.space.axis_of == taxonomy.space.axes.index(axis.name)
    counts = counts_under.sum(axis=0) * is_on_axis
    how_many = min(np.count_nonzero(counts), _MOST_TERMS_AN_AXIS)
    term_ids = np.argsort(-counts, kind="stable")[:how_many]
    terms = [taxonomy.terms[term_id] for term_id in term_ids.tolist()]
    return _Side(terms, counts_under[:, term_ids])


def _possible_confounders(matrix: TermMatrix) -> dict[str, Integers]:
    """The groupings within which an edge must still show. Their names are stored as flaws."""
    site_by_unit = dict(Unit.objects.values_list("pk", "site"))
    site_ids = [site_by_unit.get(unit_id, 0) for unit_id in matrix.unit_ids.tolist()]
    return {
        "unit": matrix.unit_ids,
        "site": np.array(site_ids),
        "period": matrix.days // _DAYS_A_PERIOD,
    }


@transaction.atomic
def _store_edges(factor_map: FactorMap, edges: list[Edge]) -> None:
    """An edge that is no longer found is deleted, or kept with no strength if an officer has judged it."""
    factor_map.edges.update(noisy_or=0, low=0, high=0, logistic=0, naive_bayes=0, flaw=WEAK)
    Edge.objects.bulk_create(
        edges,
        batch_size=_EDGES_A_QUERY,
        update_conflicts=True,
        unique_fields=["source", "target"],
        update_fields=["noisy_or", "low", "high", "logistic", "naive_bayes", "flaw"],
    )
    factor_map.edges.filter(high=0, verdict=None).delete()
    FactorMap.objects.filter(pk=factor_map.pk).update(learned_on=today())
