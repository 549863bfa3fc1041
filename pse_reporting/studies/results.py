"""The results of an expert review: how well each method agrees with the raters, and with chance."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from django.template.defaultfilters import floatformat

from pse_reporting.studies.models import Pair, Study
from pse_reporting.studies.sampling import METHODS
from similarity import agreement
from similarity.space import Floats

_SIGNIFICANCE = 0.05
_SMALLEST_P_SHOWN = 0.0001


@dataclass(frozen=True)
class MethodResult:
    name: str
    label: str
    outcome: agreement.AgainstChance

    @property
    def beats_chance(self) -> bool:
        return self.outcome.permutation_p < _SIGNIFICANCE

    @property
    def t_test_in_words(self) -> str:
        if self.outcome.t is None or self.outcome.t_test_p is None:
            return "Undefined"
        statistic = floatformat(self.outcome.t, 1)
        if self.outcome.t_test_p < _SMALLEST_P_SHOWN:
            return f"t = {statistic}, p < {_SMALLEST_P_SHOWN}"
        return f"t = {statistic}, p = {floatformat(self.outcome.t_test_p, 4)}"


@dataclass(frozen=True)
class CaseResults:
    methods: list[MethodResult]
    # The agreement ratio of each random labeling.
    by_chance: Floats
    raters: agreement.RaterAgreement | None
    judged: int
    relevant: int
    # How many pairs are unrated, or split evenly with no consensus.
    unsettled: int

    def labelings_by_ratio(self) -> dict[float, int]:
        """How many random labelings had each agreement ratio, from the lowest."""
        ratios, counts = np.unique(self.by_chance, return_counts=True)
        return dict(zip(ratios.tolist(), counts.tolist(), strict=True))


def ratings_of(pair: Pair) -> list[int]:
    return [rating.value for rating in pair.ratings.all() if rating.value]


def gold_standard(pair: Pair) -> int | None:
    """The pair's relevance by the raters' consensus, or else by their majority."""
    return pair.consensus or agreement.majority(ratings_of(pair))


def disputed_pairs(study: Study) -> list[Pair]:
    """The pairs that the raters rated differently, or not at all."""
    pairs = study.pairs.prefetch_related("ratings", "query__reports", "match__reports")
    return [pair for pair in pairs if len(set(ratings_of(pair))) != 1]


def case_results(study: Study) -> CaseResults:
    pairs = list(study.pairs.prefetch_related("ratings"))
    gold = _gold_standards(pairs)
    pairs_by_query = _grouped_by_query(list(gold))
    gold_by_query = [[gold[pair] for pair in group] for group in pairs_by_query]

    methods = []
    by_chance = np.zeros(0)
    if gold:
        by_chance = agreement.random_ratios(gold_by_query, np.random.default_rng(study.pk))
        for name in study.methods:
            ratio = agreement.agreement_ratio(_scores_by(name, pairs_by_query), gold_by_query)
            methods.append(
                MethodResult(name, METHODS[name].label, agreement.against_chance(ratio, by_chance))
            )

    return CaseResults(
        methods=methods,
        by_chance=by_chance,
        raters=agreement.rater_agreement([ratings_of(pair) for pair in pairs]),
        judged=len(gold),
        relevant=sum(relevance >= agreement.RELEVANT_FROM for relevance in gold.values()),
        unsettled=len(pairs) - len(gold),
    )


def _gold_standards(pairs: list[Pair]) -> dict[Pair, int]:
    """The relevance of each pair that has one."""
    gold = {}
    for pair in pairs:
        relevance = gold_standard(pair)
        if relevance:
            gold[pair] = relevance
    return gold


def _grouped_by_query(pairs: list[Pair]) -> list[list[Pair]]:
    groups = defaultdict(list)
    for pair in pairs:
        groups[pair.query_id].append(pair)
    return list(groups.values())


def _scores_by(method: str, pairs_by_query: list[list[Pair]]) -> list[list[float]]:
    return [[pair.scores[method] for pair in group] for group in pairs_by_query]
