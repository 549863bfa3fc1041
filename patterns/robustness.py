"""Which edges stand up to a small sample, to confounders and to the model's form (Chen and others, 2019)."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import scipy
from scipy.sparse import csr_array

from patterns.factors import NoisyOr, together
from similarity.space import Floats, Integers, Mask

FEWEST_RECORDS = 50
LEAST_SUPPORT = 5

# These are two of the flaws that an edge can have.
WEAK = "weak"
OTHER_SOURCES = "other sources"

_LEAST_SUPPORT_TO_BE_LISTED = 2
_FALSE_DISCOVERY_RATE = 0.05
_LEAST_STRENGTH = 0.01
_RESAMPLES = 60
_ROUNDS_A_RESAMPLE = 20
_INTERVAL = (0.05, 0.95)
_LEAST_Z = 1.96
_SHARE_THAT_MUST_REMAIN = 0.5
# Sums of codes of this size are still exact as floats, and two different sets almost never share a sum.
_LARGEST_SOURCE_CODE = 2**40


@dataclass(frozen=True)
class Edge:
    """A source and a target that go together.

    Attributes:
        source: The source's column.
        target: The target's column.
        support: How many records have both.
        strength: The chance that the source turns the target on, by the noisy-OR model.
        low: The bottom of the strength's 90% bootstrap interval.
        high: The top of that interval.
        flaw: Empty if it stands up. Otherwise `WEAK`, `OTHER_SOURCES`, or the name of the first grouping
            within which it fades.
    """

    source: int
    target: int
    support: int
    strength: float
    low: float
    high: float
    flaw: str


def check_edges(sources: csr_array, targets: csr_array, groupings: Mapping[str, Integers]) -> list[Edge]:
    """Find the pairs that occur together more often than apart, and check each.

    A pair is tested against chance, then within each grouping, and then among records that are alike in the
    target's other sources. That last is a saturated model, which assumes nothing of how sources combine.

    Args:
        sources: A row for each record and a column for each source.
        targets: A row for each record and a column for each target.
        groupings: For each possible confounder, by name, the number of each record's group.

    Returns:
        The edges, flawed or not, the strongest first. Fewer than `FEWEST_RECORDS` give none. The same input
        always gives the same result.
    """
    if sources.shape[0] < FEWEST_RECORDS:
        return []
    checks = _Checks(csr_array(sources, dtype=float), csr_array(targets, dtype=float), groupings)
    edges = []
    for source in range(sources.shape[1]):
        edges.extend(checks.edges_from(source))
    return sorted(edges, key=lambda edge: -edge.strength)


class _Checks:
    """What all the checks share. Each table has a row for each source and a column for each target."""

    def __init__(self, sources: csr_array, targets: csr_array, groupings: Mapping[str, Integers]) -> None:
        self._sources = sources
        self._targets = targets
        self._source_columns = sources.tocsc()
        self._target_columns = targets.tocsc()
        self._groupings = groupings

        records = sources.shape[0]
        with_source = sources.sum(axis=0)[:, None]
        with_target = targets.sum(axis=0)
        self._support = together(sources, targets)
        risk_with_source = self._support / with_source.clip(1)
        risk_without_source = (with_target - self._support) / (records - with_source).clip(1)
        self._risk_difference = risk_with_source - risk_without_source
        self._is_beyond_chance = _beyond_chance(self._support, with_source, with_target, records)

        random = np.random.default_rng(0)
        model = NoisyOr(sources, targets)
        self._strength = model.fit()
        self._low, self._high = _bootstrap_interval(model, self._strength, records, random)
        self._source_codes = random.integers(_LARGEST_SOURCE_CODE, size=sources.shape[1]).astype(float)

    def edges_from(self, source: int) -> list[Edge]:
        is_supported = self._support[source] >= _LEAST_SUPPORT_TO_BE_LISTED
        is_listed = is_supported & (self._risk_difference[source] > 0)
        if not is_listed.any():
            return []
        has_source = self._source_columns[:, [source]].toarray().ravel() > 0
        holds_by_grouping = self._holds_by_grouping(source, has_source)

        edges = []
        for target in np.flatnonzero(is_listed).tolist():
            strength = float(self._strength[source, target])
            edges.append(
                Edge(
                    source=source,
                    target=target,
                    support=int(self._support[source, target]),
                    strength=strength,
                    low=min(float(self._low[source, target]), strength),
                    high=max(float(self._high[source, target]), strength),
                    flaw=self._flaw(source, target, has_source, holds_by_grouping),
                )
            )
        return edges

    def _holds_by_grouping(self, source: int, has_source: Mask) -> dict[str, Mask]:
        """For each grouping, whether the source's edge to each target holds within it."""
        if not self._is_beyond_chance[source].any():
            return {}
        return {
            name: _holds_within(groups, has_source, self._targets, self._risk_difference[source])
            for name, groups in self._groupings.items()
        }

    def _flaw(self, source: int, target: int, has_source: Mask, holds_by_grouping: dict[str, Mask]) -> str:
        if not self._is_beyond_chance[source, target] or self._support[source, target] < LEAST_SUPPORT:
            return WEAK
        for name, holds in holds_by_grouping.items():
            if not holds[target]:
                return name
        if not self._holds_beside_other_sources(source, target, has_source):
            return OTHER_SOURCES
        if self._low[source, target] < _LEAST_STRENGTH:
            return WEAK
        return ""

    def _holds_beside_other_sources(self, source: int, target: int, has_source: Mask) -> bool:
        """Records are grouped by which of the target's other sources they have, as a sum of their codes."""
        rival_codes = self._source_codes * self._is_beyond_chance[:, target]
        rival_codes[source] = 0
        groups = self._sources @ rival_codes
        only_this_target = self._target_columns[:, [target]].tocsr()
        holds = _holds_within(groups, has_source, only_this_target, self._risk_difference[source, target])
        return bool(holds[0])


def _beyond_chance(support: Floats, with_source: Floats, with_target: Floats, records: int) -> Mask:
    """This is Fisher's test of each pair of common things, with Benjamini and Hochberg's correction."""
    is_tested = (with_source >= LEAST_SUPPORT) & (with_target >= LEAST_SUPPORT)
    p = scipy.stats.hypergeom.sf(support - 1, records, with_source, with_target)[is_tested].clip(0, 1)
    is_beyond_chance = np.zeros(support.shape, bool)
    is_beyond_chance[is_tested] = scipy.stats.false_discovery_control(p) < _FALSE_DISCOVERY_RATE
    return is_beyond_chance


def _bootstrap_interval(
    model: NoisyOr, fitted: Floats, records: int, random: np.random.Generator
) -> tuple[Floats, Floats]:
    """A resample counts each record a Poisson number of times, which needs no copy of the records."""
    refitted = []
    for _ in range(_RESAMPLES):
        weights = random.poisson(1, records).astype(float)
        refitted.append(model.fit(weights, start=fitted, rounds=_ROUNDS_A_RESAMPLE))
    low, high = np.quantile(refitted, _INTERVAL, axis=0)
    return low, high


def _holds_within(
    groups: Integers | Floats, has_source: Mask, targets: csr_array, crude_difference: Floats
) -> Mask:
    """For each target, whether the source's difference in risk is still there within the groups.

    Mantel and Haenszel's difference must be significant, and at least half of the crude one.
    """
    _, group_of_record = np.unique(groups, return_inverse=True)
    sizes = np.bincount(group_of_record).astype(float)
    exposed = np.bincount(group_of_record, has_source)

    # Only a group that has records both with and without the source can compare them.
    is_mixed = (exposed > 0) & (exposed < sizes)
    rows = np.flatnonzero(is_mixed[group_of_record])
    mixed_groups, group_of_row = np.unique(group_of_record[rows], return_inverse=True)
    sizes = sizes[mixed_groups, None]
    exposed = exposed[mixed_groups, None]
    in_group = csr_array(
        (np.ones(len(rows)), (group_of_row, rows)), shape=(len(mixed_groups), len(has_source))
    )
    with_target = (in_group @ targets).toarray()

    observed = targets[rows[has_source[rows]]].sum(axis=0)
    expected = (exposed * with_target / sizes).sum(axis=0)
    excess = observed - expected
    weights = exposed * (sizes - exposed) / sizes
    variance = (weights * with_target * (sizes - with_target) / (sizes * (sizes - 1))).sum(axis=0)

    is_significant = excess > _LEAST_Z * np.sqrt(variance)
    enough_remains = excess >= _SHARE_THAT_MUST_REMAIN * crude_difference * weights.sum()
    return np.asarray(is_significant & enough_remains)
