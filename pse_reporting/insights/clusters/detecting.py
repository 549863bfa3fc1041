"""The worker's nightly search for emerging clusters."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
from scipy.sparse import csr_array

from ontology import AxisKind
from patterns.clusters import FEWEST_WINDOWS, WINDOW, WINDOWS_OF_HISTORY, Events, find_clusters
from patterns.grouping import points_of
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.id_sets import ids_of
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.clusters.keeping import keep_cluster
from pse_reporting.insights.clusters.sight import JUDGED_ROLES
from pse_reporting.insights.models import Member
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.search.index import Index, current_index
from similarity.space import Integers

_LEAST_CONFIDENCE_IN_A_TERM = 0.5
_MOST_EVENTS = 300_000


@dataclass(frozen=True)
class _EventsToSearch:
    filed_ids: list[int]
    imported_ids: list[int]


def update_clusters() -> None:
    def detect_in_one_slice(start: int, end: int) -> int:
        detect_clusters()
        return end

    work_through("clusters", lambda: today().toordinal(), detect_in_one_slice)


def detect_clusters() -> None:
    day = today()
    searched = _events_to_search(day)
    index = current_index()
    rows = _newest_rows(index, [*searched.filed_ids, *searched.imported_ids], day)
    event_ids = index.event_ids(rows)
    events = Events(
        ages=day.toordinal() - index.days(rows),
        places=index.units(rows),
        terms=_terms_of_what_happened(index, rows),
        points=points_of(index.cases.texts, rows),
    )
    judged_ids = list(Member.objects.filter(role__in=JUDGED_ROLES).values_list("event", flat=True))
    clusters = find_clusters(
        events, judged=np.isin(event_ids, judged_ids), known_kinds_only=bool(searched.imported_ids)
    )
    for cluster in clusters:
        keep_cluster(
            day=day,
            recent_ids=event_ids[cluster.recent].tolist(),
            earlier_ids=event_ids[cluster.earlier].tolist(),
        )


def _events_to_search(day: date) -> _EventsToSearch:
    """An imported event is never evidence. It is history only until the hospital has enough of its own."""
    window_start = day - timedelta(days=WINDOW - 1)
    history_start = window_start - timedelta(days=WINDOW * WINDOWS_OF_HISTORY)
    events = visible_to(OPERATOR).filter(day__range=(history_start, day))
    filed = events.filter(batch=None)
    months_of_own_history = filed.filter(day__lt=window_start).dates("day", "month").count()
    if months_of_own_history > FEWEST_WINDOWS:
        return _EventsToSearch(ids_of(filed).tolist(), imported_ids=[])
    imported_history = events.exclude(batch=None).filter(day__lt=window_start)
    return _EventsToSearch(ids_of(filed).tolist(), ids_of(imported_history).tolist())


def _newest_rows(index: Index, event_ids: list[int], day: date) -> Integers:
    """The events' rows in the index, the newest first. Too many are cut to fewer whole windows."""
    rows = index.rows_of(event_ids)
    rows = rows[np.argsort(-index.days(rows), kind="stable")]
    if len(rows) <= _MOST_EVENTS:
        return rows
    windows = (day.toordinal() - index.days(rows)) // WINDOW
    first_window_cut = windows[_MOST_EVENTS]
    return np.asarray(rows[windows < first_window_cut])


def _terms_of_what_happened(index: Index, rows: Integers) -> csr_array:
    """Each event's confirmed and likely terms, on the axes that a reporter is asked about."""
    space = index.catalogue.space
    axes = space.taxonomy.values()
    asked_axes = [number for number, axis in enumerate(axes) if AxisKind(axis.kind).asked_of_reporter]
    counts_under = space.counts_under(index.cases.terms, rows, _LEAST_CONFIDENCE_IN_A_TERM)
    return counts_under.multiply(np.isin(space.axis_of, asked_axes)).tocsr()
