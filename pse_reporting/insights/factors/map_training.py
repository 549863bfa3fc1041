"""The worker's training of the factor maps."""

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from scipy.sparse import csr_array

from ontology import AxisKind
from patterns import factors
from patterns.robustness import WEAK, check_edges
from pse_reporting.accounts.models import Unit, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.listing import newest_first
from pse_reporting.events.models import Annotation, Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.models import Edge, FactorMap
from pse_reporting.insights.retraining import MOST_EVENTS, archive_state
from pse_reporting.insights.term_matrix import holdings_of
from pse_reporting.jobs.leases import work_through
from pse_reporting.taxonomy.catalogue import catalogue
from similarity.space import Mask

MAPS = "maps"
_MOST_TERMS, _DAYS_A_PERIOD = 300, 183


def update_factor_maps() -> None:
    def learn(start: int, end: int) -> int:
        terms = catalogue()
        for source in terms.axes_of_kind(AxisKind.CIRCUMSTANCE)[:1]:
            for target in terms.axes_of_kind(AxisKind.SUBJECT)[:1]:
                FactorMap.objects.get_or_create(source=source, target=target)
        for each in FactorMap.objects.select_related("source", "target"):
            _learn_map(each)
        return end

    work_through("factor maps", lambda: archive_state(MAPS), learn)


def events_of(factor_map: FactorMap, events: QuerySet[Event]) -> QuerySet[Event]:
    """Those with a term on both axes. With none on one, nothing was recorded, which is not to say absent."""
    for axis in (factor_map.source_id, factor_map.target_id):
        events = events.filter(
            pk__in=Annotation.objects.filter(removed_at=None, term__axis=axis).values("event")
        )
    return events


def _learn_map(factor_map: FactorMap) -> None:
    held = holdings_of(newest_first(events_of(factor_map, visible_to(OPERATOR))), most=MOST_EVENTS)
    terms, space = held.catalogue, held.catalogue.space
    # A source with its own ancestor beside it would share its credit, so sources are the finest terms held.
    below = held.terms.astype(np.float32) @ space.ancestors
    finest = csr_array(held.terms.multiply(below == 1))
    (sources, source_ids), (targets, target_ids) = (
        _commonest(matrix, space.axis_of == space.axes.index(axis.name))
        for matrix, axis in ((finest, factor_map.source), (held.terms, factor_map.target))
    )
    site_of = dict(Unit.objects.values_list("pk", "site"))
    groupings = {
        "unit": held.units,
        "site": np.array([site_of.get(unit, 0) for unit in held.units.tolist()]),
        "period": held.days // _DAYS_A_PERIOD,
    }
    checked = check_edges(sources, targets, groupings)
    others = (
        {name: factors.MODELS[name](sources, targets) for name in ("logistic", "naive_bayes")}
        if checked
        else {}
    )
    edges = [
        Edge(
            map=factor_map,
            source=terms.terms[source_ids[each.source]],
            target=terms.terms[target_ids[each.target]],
            noisy_or=each.strength,
            low=each.low,
            high=each.high,
            flaw=each.flaw,
            **{name: float(scores[each.source, each.target]) for name, scores in others.items()},
        )
        for each in checked
    ]
    figures = ["noisy_or", "low", "high", "logistic", "naive_bayes"]
    with transaction.atomic():
        factor_map.edges.update(flaw=WEAK, **dict.fromkeys(figures, 0))
        Edge.objects.bulk_create(
            edges,
            500,
            update_conflicts=True,
            unique_fields=["source", "target"],
            update_fields=[*figures, "flaw"],
        )
        factor_map.edges.filter(high=0, verdict=None).delete()
        FactorMap.objects.filter(pk=factor_map.pk).update(learned_on=today())


def _commonest(matrix: csr_array, on_axis: Mask) -> tuple[csr_array, list[int]]:
    counts = matrix.sum(axis=0) * on_axis
    ids = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), _MOST_TERMS)]
    return matrix[:, ids], ids.tolist()
