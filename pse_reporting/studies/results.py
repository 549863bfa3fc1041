from dataclasses import dataclass
from itertools import groupby

import numpy as np

from pse_reporting.studies.models import Pair, Study
from similarity import agreement
from similarity.space import Floats


def ratings_of(pair: Pair) -> list[int]:
    return [rating.value for rating in pair.ratings.all() if rating.value]


def gold_standard(pair: Pair) -> int | None:
    return pair.consensus or agreement.majority(ratings_of(pair))


@dataclass(frozen=True)
class Results:
    methods: dict[str, agreement.AgainstChance]
    by_chance: Floats
    raters: agreement.RaterAgreement | None
    judged: int
    relevant: int
    unsettled: int  # unrated, or split evenly with no consensus


def results(study: Study) -> Results:
    pairs = list(study.pairs.prefetch_related("ratings"))
    judged = [(pair, value) for pair in pairs if (value := gold_standard(pair))]
    by_query = [list(group) for _, group in groupby(judged, lambda each: each[0].query_id)]
    gold = [[value for _, value in group] for group in by_query]
    by_chance = agreement.random_ratios(gold, np.random.default_rng(study.pk)) if gold else np.zeros(0)
    return Results(
        {
            method: agreement.against_chance(
                agreement.agreement_ratio(
                    [[pair.scores[method] for pair, _ in group] for group in by_query], gold
                ),
                by_chance,
            )
            for method in (study.methods if gold else [])
        },
        by_chance,
        agreement.rater_agreement([ratings_of(pair) for pair in pairs]),
        len(judged),
        sum(value >= agreement.RELEVANT_FROM for _, value in judged),
        len(pairs) - len(judged),
    )
