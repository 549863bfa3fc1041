"""Events by term: a Pareto chart, and a heat map of units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from ontology import AxisKind
from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Event
from pse_reporting.insights.term_matrix import holdings_of
from pse_reporting.taxonomy.models import Axis, Term

MOST_BARS = 12


@dataclass(frozen=True)
class Bar:
    term: Term
    events: int
    share_so_far: float  # of all the events, each counted once


@dataclass(frozen=True)
class HeatRow:
    unit: Unit
    events: int
    cells: list[int]  # one for each bar


@dataclass(frozen=True)
class Breakdown:
    events: int
    bars: list[Bar]
    rows: list[HeatRow]  # by name: units are never ranked


def breakdown(events: QuerySet[Event], axis: Axis | None = None, chosen: Sequence[Term] = ()) -> Breakdown:
    """By the terms under the last one chosen on the axis, or else by the axis's top terms."""
    held = holdings_of(events)
    terms = held.catalogue
    axis = axis or next(iter(terms.axes_of_kind(AxisKind.SUBJECT)), None)
    if axis is None:
        return Breakdown(len(held.events), [], [])
    graph = terms.graph[axis.name]
    under = next((graph.current(term.code) for term in reversed(chosen) if term.axis_id == axis.pk), None)
    ids = [terms.ids[axis.name, child.code] for child in graph.children(under)]
    counts = held.terms.sum(axis=0)
    if under and not counts[ids].any():
        ids = [terms.ids[axis.name, under]]
    ids = sorted((pk for pk in ids if counts[pk]), key=lambda pk: -counts[pk])[:MOST_BARS]
    table = held.terms[:, ids].toarray()
    so_far = np.logical_or.accumulate(table, axis=1).sum(axis=0) / max(len(table), 1)
    bars = [
        Bar(terms.terms[pk], int(counts[pk]), float(share)) for pk, share in zip(ids, so_far, strict=True)
    ]
    rows = [
        HeatRow(unit, int((here := held.units == unit.pk).sum()), table[here].sum(axis=0).tolist())
        for unit in Unit.objects.filter(pk__in=np.unique(held.units).tolist())
    ]
    return Breakdown(len(held.events), bars, rows)
