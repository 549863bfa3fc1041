"""Groups of similar events that have grown beyond chance in the last four weeks.

The groups tried are each term, each pair of terms, and the nearest texts around recent events. A group's
count is tested against its own history with a negative binomial, corrected for the number tried.
"""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy import stats
from scipy.sparse import csc_array, csr_array, hstack, triu

from narrative.embedding import Vectors
from patterns.grouping import ALIKE
from similarity.space import Floats, Integers, Mask

WINDOW = 28  # days
WINDOWS_OF_HISTORY = 26
FEWEST_WINDOWS = 3
FEWEST_EVENTS = 4
_FEWEST_DAYS = 3
_LEVEL = 0.025  # over all the groups of one look, which overlap so much that the true rate is far lower
_NEIGHBOURHOODS = (8, 13, 21, 34, 55)
_MOST_SEEDS = 400
_POOLED_WINDOWS = 12  # the weight of all groups' scatter beside a group's own

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Events:
    ages: Integers  # in days, 0 for today
    places: Integers
    terms: csr_array  # event by term, with ancestors
    points: Vectors


@dataclass(frozen=True)
class Cluster:
    recent: Integers
    earlier: Integers
    expected: float
    p: float  # corrected


def find_clusters(
    events: Events, *, judged: Mask | None = None, known_kinds_only: bool = False
) -> list[Cluster]:
    """The surest first, and no two alike.

    `judged` events have been dismissed and are no evidence. With `known_kinds_only`, for a history from
    another system, a group that it never recorded is not tested.
    """
    windows = events.ages // WINDOW
    totals = np.bincount(windows, minlength=WINDOWS_OF_HISTORY + 1)[: WINDOWS_OF_HISTORY + 1]
    past = np.flatnonzero(totals[1:]) + 1
    if len(past) < FEWEST_WINDOWS or totals[0] < FEWEST_EVENTS:
        return []
    recent = windows == 0
    (by_terms, pairs_tried), (by_text, texts_tried) = _by_terms(events.terms, recent), _by_text(events)
    groups = hstack([by_terms, by_text], format="csc")
    # A neighbourhood is drawn round a recent event, which is therefore no evidence for it.
    given = np.repeat([0, 1], [by_terms.shape[1], by_text.shape[1]])
    in_window = csr_array((np.ones(len(windows), np.float32), (windows, np.arange(len(windows)))))
    counts = (in_window @ groups).toarray().T
    history = counts[:, past]

    # A group must outgrow both all reporting and the calendar: its share also rises when others fall.
    scale = max(totals[0] / totals[past].sum(), 1 / len(past))
    expected = (history.sum(axis=1) + 0.5) * scale
    scatter = _scatter(history, totals[past], expected) * (1 + scale)

    def chance(count: Floats | int, group: slice | int) -> Floats:
        successes = expected[group] / (scatter[group] - 1)
        tail = stats.nbinom.sf(count - given[group] - 1, successes, 1 / scatter[group])
        return np.asarray(tail * (pairs_tried + texts_tried))

    p = chance(counts[:, 0], slice(None))
    if known_kinds_only:
        p[history.sum(axis=1) == 0] = 1
    evidence = recent if judged is None else recent & ~judged
    found: list[Cluster] = []
    taken = np.zeros(len(windows), bool)
    for group in np.argsort(p, kind="stable")[: np.count_nonzero(p < _LEVEL)]:
        rows = np.sort(groups.indices[groups.indptr[group] : groups.indptr[group + 1]])
        # What a surer cluster accounts for is no evidence either. Reports from one place on one day may be
        # of one event, and count once.
        new = rows[evidence[rows] & ~taken[rows]]
        occasions = len(set(zip(events.ages[new].tolist(), events.places[new].tolist(), strict=True)))
        if occasions < FEWEST_EVENTS or len(set(events.ages[new])) < _FEWEST_DAYS:
            continue
        if (own := float(chance(occasions, int(group)))) < _LEVEL:
            earlier = rows[~recent[rows] & (windows[rows] <= WINDOWS_OF_HISTORY)]
            found.append(Cluster(rows[recent[rows]], earlier, float(expected[group]), own))
            taken[rows] = True
    return found


def continued(members: Collection[int], known: Mapping[Key, Collection[int]]) -> Key | None:
    """The known cluster that this one carries on: it has at least half of the smaller one's events."""
    own = set(members)
    overlaps = {
        key: len(own.intersection(its)) / min(len(own), len(its)) for key, its in known.items() if its
    }
    best = max(overlaps, key=overlaps.__getitem__, default=None)
    return best if best is not None and overlaps[best] >= 0.5 else None


def _by_terms(terms: csr_array, recent: Mask) -> tuple[csc_array, int]:
    held = csc_array(terms, dtype=np.float32)
    together = triu(held[recent].T @ held[recent]).tocoo()
    often = together.data >= FEWEST_EVENTS
    one, other = together.row[often], together.col[often]
    both, sizes = held[:, one].multiply(held[:, other]).tocsc(), held.sum(axis=0)
    # A term with its own ancestor is the term again.
    return both[:, (one == other) | (both.sum(axis=0) < np.minimum(sizes[one], sizes[other]))], together.nnz


def _by_text(events: Events) -> tuple[csc_array, int]:
    newest = np.argsort(events.ages, kind="stable")[:_MOST_SEEDS]
    seeds, reach = newest[events.ages[newest] < WINDOW], min(max(_NEIGHBOURHOODS), len(events.ages))
    groups = set()
    for first in range(0, len(seeds), 50):
        for cosines in events.points[seeds[first : first + 50]] @ events.points.T:
            near = np.flatnonzero(cosines >= ALIKE)
            if len(near) > reach:
                cut = np.partition(cosines[near], -reach)[-reach]
                near = near[cosines[near] >= cut]
            ranked = np.sort(cosines[near])[::-1]
            for size in _NEIGHBOURHOODS if len(near) else ():
                # Equal texts come in together, or the order of the rows would pick among them.
                rows = near[cosines[near] >= ranked[:size][-1] - 1e-5]
                if np.count_nonzero(events.ages[rows] < WINDOW) >= FEWEST_EVENTS:
                    groups.add(tuple(rows.tolist()))
    columns = sorted(groups)
    indices = np.fromiter((row for rows in columns for row in rows), np.int32)
    starts = np.cumsum([0, *map(len, columns)])
    matrix = csc_array((np.ones(len(indices), np.float32), indices, starts), (len(events.ages), len(columns)))
    return matrix, len(seeds) * len(_NEIGHBOURHOODS)


def _scatter(history: Floats, totals: Integers, expected: Floats) -> Floats:
    """Variance over mean. A few windows say little, so each group's is pulled towards a line through all."""
    if not len(history):
        return np.zeros(0)
    means = history.mean(axis=1)
    fitted = np.outer(history.sum(axis=1), totals / totals.sum())
    freedom = len(totals) - 1
    own = ((history - fitted) ** 2 / np.maximum(fitted, 1e-9)).sum(axis=1) / freedom
    pooled = np.ones(len(means))
    if (seen := history.sum(axis=1) >= 5).sum() >= 10:
        # Scatter grows with the mean, and levels off in broad groups, whose parts vary separately.
        design = np.stack([np.ones(len(means)), np.log1p(means)], axis=1)
        line = np.linalg.lstsq(design[seen], own[seen])[0]
        pooled = np.maximum(line[0] + line[1] * np.log1p(expected), 1)
    return np.asarray(np.maximum((freedom * own + _POOLED_WINDOWS * pooled) / (freedom + _POOLED_WINDOWS), 1))
