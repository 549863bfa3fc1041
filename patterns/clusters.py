"""Groups of similar events that have grown beyond chance in the last four weeks.

The groups tried are each term, each pair of terms, and the nearest texts around recent events. A group's
count is tested against its own history with a negative binomial, corrected for the number tried.
"""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import scipy
from scipy.sparse import csc_array, csr_array, hstack, triu

from narrative.embedding.vectors import Vectors
from patterns.grouping import ALIKE
from similarity.space import Floats, Integers, Mask

WINDOW = 28  # Events are counted in windows of this many days.
WINDOWS_OF_HISTORY = 26
FEWEST_WINDOWS = 3
FEWEST_EVENTS = 4
_FEWEST_DAYS = 3

# This is for all the groups of one search, which overlap so much that the true rate of error is far lower.
_SIGNIFICANCE = 0.025
_LEAST_OVERLAP = 0.5

_NEIGHBOURHOOD_SIZES = (8, 13, 21, 34, 55)
_MOST_SEEDS = 400
_SEEDS_AT_ONCE = 50
_EQUAL_COSINES = 1e-5

# The scatter of all groups weighs as much as this many windows of a group's own.
_POOLED_WINDOWS = 12
_FEWEST_EVENTS_TO_POOL = 5
_FEWEST_GROUPS_TO_POOL = 10
_TINY = 1e-9

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Events:
    """The events to search. Each array has a row for each event.

    Attributes:
        ages: The days since it happened, which is 0 for today.
        places: A number for its unit.
        terms: A column for each term, set where the event has that term or one under it.
        points: Its text as a unit vector, as `patterns.grouping.points_of` gives.
    """

    ages: Integers
    places: Integers
    terms: csr_array
    points: Vectors


@dataclass(frozen=True)
class Cluster:
    """A group of events that has grown.

    Attributes:
        recent: The rows of its events in the last window.
        earlier: The rows of its events in the windows of history.
        expected: How many events it would usually have in a window.
        p: The chance of so many, corrected for the number of groups tried.
    """

    recent: Integers
    earlier: Integers
    expected: float
    p: float


@dataclass(frozen=True)
class _Groups:
    """`members` has a row for each event and a column for each group."""

    members: csc_array
    # A neighbourhood is drawn round a recent event, its seed, which is therefore no evidence for it.
    seeds: Integers
    tried: int  # This includes the groups that had too few recent events to be kept.

    def rows_of(self, group: int) -> Integers:
        start = self.members.indptr[group]
        end = self.members.indptr[group + 1]
        return np.sort(self.members.indices[start:end])


@dataclass(frozen=True)
class _Forecast:
    """Each group's count in the last window, as a negative binomial."""

    groups: _Groups
    expected: Floats
    scatter: Floats

    def chance_of(self, count: Floats | int, group: slice | int) -> Floats:
        """The corrected chance of at least this count, for one group or a slice of them."""
        successes = self.expected[group] / (self.scatter[group] - 1)
        evidence = count - self.groups.seeds[group]
        tail = scipy.stats.nbinom.sf(evidence - 1, successes, 1 / self.scatter[group])
        return np.asarray(tail * self.groups.tried)


def find_clusters(
    events: Events, *, judged: Mask | None = None, known_kinds_only: bool = False
) -> list[Cluster]:
    """Find the groups of similar events that have grown beyond chance in the last window.

    Args:
        events: The events of the last window and of the history before it.
        judged: For each event, whether it has been dismissed or reviewed, and so is no evidence.
        known_kinds_only: Leave out any group that has no history. This is for a history from another
            system, which may never have recorded such events.

    Returns:
        The clusters, the surest first and no two alike. There are none while the history is too short.
    """
    windows = events.ages // WINDOW
    totals = np.bincount(windows, minlength=WINDOWS_OF_HISTORY + 1)[: WINDOWS_OF_HISTORY + 1]
    past_windows = np.flatnonzero(totals[1:]) + 1
    if len(past_windows) < FEWEST_WINDOWS or totals[0] < FEWEST_EVENTS:
        return []

    is_recent = windows == 0
    groups = _joined(_groups_by_terms(events.terms, is_recent), _groups_by_text(events))
    counts = _counts_by_window(groups, windows)
    history = counts[:, past_windows]
    forecast = _forecast(groups, history, past_totals=totals[past_windows], recent_total=totals[0])
    chances = forecast.chance_of(counts[:, 0], slice(None))
    if known_kinds_only:
        chances[history.sum(axis=1) == 0] = 1

    surest_first = np.argsort(chances, kind="stable")[: np.count_nonzero(chances < _SIGNIFICANCE)]
    is_evidence = is_recent if judged is None else is_recent & ~judged
    return _distinct_clusters(events, forecast, surest_first, is_evidence)


def continued(members: Collection[int], known: Mapping[Key, Collection[int]]) -> Key | None:
    """Find the known cluster that a new one carries on.

    Args:
        members: The ids of the new cluster's events.
        known: The ids of each known cluster's events, by any key.

    Returns:
        The key of the one that overlaps it most, if they share at least half of the smaller one's events.
        Otherwise None.
    """
    own_events = set(members)
    overlaps = {}
    for key, its_events in known.items():
        if its_events:
            shared = own_events.intersection(its_events)
            overlaps[key] = len(shared) / min(len(own_events), len(its_events))
    if not overlaps:
        return None
    best = max(overlaps, key=lambda key: overlaps[key])
    return best if overlaps[best] >= _LEAST_OVERLAP else None


def _distinct_clusters(
    events: Events, forecast: _Forecast, surest_first: Integers, is_evidence: Mask
) -> list[Cluster]:
    """Test each group again, without the events that a surer cluster accounts for."""
    windows = events.ages // WINDOW
    is_taken = np.zeros(len(windows), bool)
    clusters = []
    for group in surest_first.tolist():
        rows = forecast.groups.rows_of(group)
        evidence = rows[is_evidence[rows] & ~is_taken[rows]]
        ages = events.ages[evidence].tolist()
        places = events.places[evidence].tolist()
        # Reports from one place on one day may be of one event, so they count once.
        occasions = len(set(zip(ages, places, strict=True)))
        if occasions < FEWEST_EVENTS or len(set(ages)) < _FEWEST_DAYS:
            continue
        p = float(forecast.chance_of(occasions, group))
        if p < _SIGNIFICANCE:
            its_windows = windows[rows]
            recent = rows[its_windows == 0]
            earlier = rows[(its_windows > 0) & (its_windows <= WINDOWS_OF_HISTORY)]
            clusters.append(Cluster(recent, earlier, float(forecast.expected[group]), p))
            is_taken[rows] = True
    return clusters


def _groups_by_terms(terms: csr_array, is_recent: Mask) -> _Groups:
    """The events of each term, and of each pair of terms, that enough recent events have."""
    has_term = csc_array(terms, dtype=np.float32)
    # The diagonal pairs each term with itself, and so stands for the single terms.
    recent_counts = triu(has_term[is_recent].T @ has_term[is_recent]).tocoo()
    is_common = recent_counts.data >= FEWEST_EVENTS
    first_terms = recent_counts.row[is_common]
    second_terms = recent_counts.col[is_common]
    has_both = has_term[:, first_terms].multiply(has_term[:, second_terms]).tocsc()

    # A pair that is no narrower than one of its terms, such as a term with its ancestor, is that term again.
    term_sizes = has_term.sum(axis=0)
    is_narrower = has_both.sum(axis=0) < np.minimum(term_sizes[first_terms], term_sizes[second_terms])
    members = has_both[:, (first_terms == second_terms) | is_narrower]
    return _Groups(members, seeds=np.zeros(members.shape[1], int), tried=recent_counts.nnz)


def _groups_by_text(events: Events) -> _Groups:
    """The neighbourhoods of the newest events that have enough recent events in them."""
    newest = np.argsort(events.ages, kind="stable")[:_MOST_SEEDS]
    seeds = newest[events.ages[newest] < WINDOW]
    distinct: set[tuple[int, ...]] = set()
    for start in range(0, len(seeds), _SEEDS_AT_ONCE):
        seed_points = events.points[seeds[start : start + _SEEDS_AT_ONCE]]
        for cosines in seed_points @ events.points.T:
            for rows in _neighbourhoods(cosines):
                if np.count_nonzero(events.ages[rows] < WINDOW) >= FEWEST_EVENTS:
                    distinct.add(tuple(rows.tolist()))
    return _Groups(
        members=_as_columns(sorted(distinct), height=len(events.ages)),
        seeds=np.ones(len(distinct), int),
        tried=len(seeds) * len(_NEIGHBOURHOOD_SIZES),
    )


def _neighbourhoods(cosines: Vectors) -> list[Integers]:
    """The rows of the texts that are nearest to one seed, for each size of neighbourhood."""
    near = np.flatnonzero(cosines >= ALIKE)
    if len(near) == 0:
        return []
    largest = max(_NEIGHBOURHOOD_SIZES)
    if len(near) > largest:
        least_cosine = np.partition(cosines[near], -largest)[-largest]
        near = near[cosines[near] >= least_cosine]

    highest_first = np.sort(cosines[near])[::-1]
    neighbourhoods = []
    for size in _NEIGHBOURHOOD_SIZES:
        # Equal texts come in together, or the order of the rows would pick among them.
        least_cosine = highest_first[:size][-1] - _EQUAL_COSINES
        neighbourhoods.append(near[cosines[near] >= least_cosine])
    return neighbourhoods


def _as_columns(groups: list[tuple[int, ...]], height: int) -> csc_array:
    rows: list[int] = []
    starts = [0]
    for group in groups:
        rows.extend(group)
        starts.append(len(rows))
    ones = np.ones(len(rows), np.float32)
    return csc_array((ones, np.array(rows, np.int32), starts), shape=(height, len(groups)))


def _joined(first: _Groups, second: _Groups) -> _Groups:
    return _Groups(
        members=hstack([first.members, second.members], format="csc"),
        seeds=np.concatenate([first.seeds, second.seeds]),
        tried=first.tried + second.tried,
    )


def _counts_by_window(groups: _Groups, windows: Integers) -> Floats:
    """It has a row for each group and a column for each window, the last window first."""
    ones = np.ones(len(windows), np.float32)
    in_window = csr_array((ones, (windows, np.arange(len(windows)))))
    return np.asarray((in_window @ groups.members).toarray().T)


def _forecast(groups: _Groups, history: Floats, past_totals: Integers, recent_total: int) -> _Forecast:
    # A group must outgrow both all reporting and the calendar, since its share also rises when others fall.
    by_share_of_reports = recent_total / past_totals.sum()
    by_calendar = 1 / len(past_totals)
    scale = max(by_share_of_reports, by_calendar)
    # Half an event keeps a group with no history from being impossible.
    expected = (history.sum(axis=1) + 0.5) * scale
    # The history's own uncertainty adds to the scatter.
    scatter = _scatter(history, past_totals, expected) * (1 + scale)
    return _Forecast(groups, expected, scatter)


def _scatter(history: Floats, past_totals: Integers, expected: Floats) -> Floats:
    """Variance over mean. A few windows say little, so each group's is pulled towards that of all groups."""
    if len(history) == 0:
        return np.zeros(0)
    fitted = np.outer(history.sum(axis=1), past_totals / past_totals.sum())
    freedom = len(past_totals) - 1
    own = ((history - fitted) ** 2 / np.maximum(fitted, _TINY)).sum(axis=1) / freedom
    pooled = _pooled_scatter(history, own, expected)
    blended = (freedom * own + _POOLED_WINDOWS * pooled) / (freedom + _POOLED_WINDOWS)
    return np.asarray(np.maximum(blended, 1))


def _pooled_scatter(history: Floats, own: Floats, expected: Floats) -> Floats:
    """The scatter that is usual for a group of each one's size, from a line through all of them."""
    is_large_enough = history.sum(axis=1) >= _FEWEST_EVENTS_TO_POOL
    if is_large_enough.sum() < _FEWEST_GROUPS_TO_POOL:
        return np.ones(len(history))
    # Scatter grows with the mean, and levels off in broad groups, whose parts vary separately.
    design = np.stack([np.ones(len(history)), np.log1p(history.mean(axis=1))], axis=1)
    intercept, slope = np.linalg.lstsq(design[is_large_enough], own[is_large_enough])[0]
    return np.asarray(np.maximum(intercept + slope * np.log1p(expected), 1))
