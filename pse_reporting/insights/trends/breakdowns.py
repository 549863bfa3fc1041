"""Events counted by term and by unit, for a Pareto chart and a heat map."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ontology import AxisKind
from pse_reporting.accounts.models import Unit
from pse_reporting.insights.term_matrix import TermMatrix, term_matrix_by_id
from pse_reporting.insights.trends.event_table import EventTable
from pse_reporting.taxonomy.models import Axis, Term
from similarity.space import Integers, Mask

_MOST_BARS = 12


@dataclass(frozen=True)
class Bar:
    term: Term
    events: int
    share_so_far: float  # This share of all the events is in this bar or an earlier one.


@dataclass(frozen=True)
class HeatRow:
    unit: Unit
    events: int
    cells: list[int]  # There is one count for each bar.


@dataclass(frozen=True)
class Breakdown:
    events: int
    bars: list[Bar]
    rows: list[HeatRow]  # They are in order of name, because units are never ranked.


def breakdown(events: EventTable, axis: Axis | None = None, chosen: Sequence[Term] = ()) -> Breakdown:
    """Count the events by the terms of the axis, which by default is that for what went wrong."""
    matrix = term_matrix_by_id(events.ids)
    total = len(matrix.event_ids)
    if axis is None:
        subject_axes = matrix.catalogue.axes_of_kind(AxisKind.SUBJECT)
        if not subject_axes:
            return Breakdown(total, bars=[], rows=[])
        axis = subject_axes[0]

    term_ids = _terms_with_a_bar(matrix, axis, chosen)
    in_bar = matrix.counts_under[:, term_ids].toarray()
    terms = [matrix.catalogue.terms[term_id] for term_id in term_ids]
    unit_ids = events.unit_ids_of(matrix.event_ids)
    return Breakdown(total, bars=_bars(terms, in_bar), rows=_heat_rows(unit_ids, in_bar))


def _terms_with_a_bar(matrix: TermMatrix, axis: Axis, chosen: Sequence[Term]) -> list[int]:
    """The ids of the commonest terms under the last one chosen on the axis, or else of its top terms."""
    taxonomy = matrix.catalogue
    graph = taxonomy.graph[axis.name]
    chosen_on_axis = [term for term in chosen if term.axis_id == axis.pk]
    parent_code = graph.current(chosen_on_axis[-1].code) if chosen_on_axis else None

    counts = matrix.counts_under.sum(axis=0)
    term_ids = [taxonomy.ids[axis.name, child.code] for child in graph.children(parent_code)]
    if parent_code and not counts[term_ids].any():
        term_ids = [taxonomy.ids[axis.name, parent_code]]

    used = [term_id for term_id in term_ids if counts[term_id]]
    commonest_first = sorted(used, key=lambda term_id: -counts[term_id])
    return commonest_first[:_MOST_BARS]


def _bars(terms: list[Term], in_bar: Mask) -> list[Bar]:
    """`in_bar` has a row for each event and a column for each term."""
    counts = in_bar.sum(axis=0)
    in_a_bar_so_far = np.logical_or.accumulate(in_bar, axis=1)
    shares_so_far = in_a_bar_so_far.sum(axis=0) / max(len(in_bar), 1)
    return [
        Bar(term, events=int(count), share_so_far=float(share))
        for term, count, share in zip(terms, counts, shares_so_far, strict=True)
    ]


def _heat_rows(unit_ids: Integers, in_bar: Mask) -> list[HeatRow]:
    events_by_unit = np.bincount(unit_ids)
    cells = np.zeros((len(events_by_unit), in_bar.shape[1]), int)
    for bar, is_in_it in enumerate(in_bar.T):
        cells[:, bar] = np.bincount(unit_ids[is_in_it], minlength=len(cells))
    units = Unit.objects.filter(pk__in=np.flatnonzero(events_by_unit).tolist())
    return [HeatRow(unit, int(events_by_unit[unit.pk]), cells[unit.pk].tolist()) for unit in units]
