"""Which edges stand up, after Chen and others (2019): to a small sample, to confounders and to the
model's form."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import stats
from scipy.sparse import csr_array

from patterns.factors import NoisyOr, together
from similarity.space import Floats, Integers, Mask

FEWEST_RECORDS, LEAST_SUPPORT = 50, 5
WEAK, OTHER_SOURCES = "weak", "other sources"
_RESAMPLES, _ROUNDS_A_RESAMPLE = 60, 20
_FALSE_DISCOVERIES = 0.05
_LEAST_STRENGTH = 0.01
_LEAST_Z, _SHARE_THAT_REMAINS = 1.96, 0.5


@dataclass(frozen=True)
class Edge:
    source: int
    target: int
    support: int
    strength: float  # the noisy-OR's
    low: float  # a 90% bootstrap interval
    high: float
    flaw: str  # none, WEAK, OTHER_SOURCES, or the name of the grouping within which it fades


def check_edges(sources: csr_array, targets: csr_array, groupings: Mapping[str, Integers]) -> list[Edge]:
    """The pairs that occur together more often than they would by chance, the strongest first.

    Each is then compared within each grouping, and among records alike in the target's other sources.
    That last is a saturated model, which assumes nothing of how sources combine.
    """
    size, random = sources.shape[0], np.random.default_rng(0)
    if size < FEWEST_RECORDS:
        return []
    sources, targets = csr_array(sources, dtype=float), csr_array(targets, dtype=float)
    both, with_source, with_target = (
        together(sources, targets),
        sources.sum(axis=0)[:, None],
        targets.sum(axis=0),
    )
    crude = both / with_source.clip(1) - (with_target - both) / (size - with_source).clip(1)
    tested = (with_source >= LEAST_SUPPORT) & (with_target >= LEAST_SUPPORT)
    discovered = np.zeros(both.shape, bool)
    p = stats.hypergeom.sf(both - 1, size, with_source, with_target)[tested].clip(0, 1)
    discovered[tested] = stats.false_discovery_control(p) < _FALSE_DISCOVERIES

    model = NoisyOr(sources, targets)
    fitted = model.fit()
    again = [
        model.fit(random.poisson(1, size).astype(float), fitted, _ROUNDS_A_RESAMPLE)[:-1]
        for _ in range(_RESAMPLES)
    ]
    low, high = np.quantile(again, [0.05, 0.95], axis=0)

    codes = random.integers(2**40, size=sources.shape[1]).astype(float)
    rivals = codes[:, None] * discovered  # for each target, the sources that go with it
    source_columns, target_columns, edges = sources.tocsc(), targets.tocsc(), []
    for source in np.flatnonzero((both >= 2).any(axis=1)).tolist():
        present = source_columns[:, [source]].toarray().ravel() > 0
        holds = {
            name: _holds_within(each, present, targets, crude[source])
            for name, each in groupings.items()
            if discovered[source].any()
        }
        for target in np.flatnonzero((both[source] >= 2) & (crude[source] > 0)).tolist():
            cell = source, target
            is_sound = discovered[cell] and both[cell] >= LEAST_SUPPORT
            flaw = next((name for name in holds if not holds[name][target]), "") if is_sound else WEAK
            if not flaw:
                others = sources @ rivals[:, target] - present * codes[source]
                stands = _holds_within(others, present, target_columns[:, [target]].tocsr(), crude[cell])[0]
                flaw = OTHER_SOURCES if not stands else WEAK if low[cell] < _LEAST_STRENGTH else ""
            strength = float(fitted[cell])
            interval = min(float(low[cell]), strength), max(float(high[cell]), strength)
            edges.append(Edge(*cell, int(both[cell]), strength, *interval, flaw))
    return sorted(edges, key=lambda edge: -edge.strength)


def _holds_within(strata: Integers | Floats, present: Mask, targets: csr_array, crude: Floats) -> Mask:
    """Whether Mantel and Haenszel's difference in risk is still significant, and at least half of what
    it was."""
    _, number = np.unique(strata, return_inverse=True)
    total, exposed = np.bincount(number).astype(float), np.bincount(number, present)
    rows = np.flatnonzero(((exposed > 0) & (exposed < total))[number])
    kept, number = np.unique(number[rows], return_inverse=True)
    total, exposed = total[kept, None], exposed[kept, None]
    on = (csr_array((np.ones(len(rows)), (number, rows)), (len(kept), len(present))) @ targets).toarray()
    excess = targets[rows[present[rows]]].sum(axis=0) - (exposed * on / total).sum(axis=0)
    weight = exposed * (total - exposed) / total
    variance = (weight * on * (total - on) / (total * (total - 1))).sum(axis=0)
    return np.asarray(
        (excess > _LEAST_Z * np.sqrt(variance)) & (excess >= _SHARE_THAT_REMAINS * crude * weight.sum())
    )
