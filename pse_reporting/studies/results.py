from dataclasses import dataclass
from itertools import groupby
from random import Random

import numpy as np
from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.studies.models import Pair, Rater, Study
from similarity import agreement
from similarity.space import Floats


def studies_run_by(officer: User) -> QuerySet[Study]:
    """Those all of whose cases the officer oversees."""
    scope = scope_of(officer)
    if scope.everything and not scope.kept_ids:
        return Study.objects.all()
    if not scope.is_officer:
        return Study.objects.none()
    theirs = overseen_by(officer, uncounted=True)
    return Study.objects.exclude(
        pk__in=Pair.objects.exclude(query=None)
        .exclude(Q(query__in=theirs) & Q(match__in=theirs))
        .values("study")
    )


def invitations(user: User) -> QuerySet[Rater]:
    """A rater sees a study's cases only while it is open."""
    return Rater.objects.filter(user=user, study__closed_on=None).select_related("study")


def pairs_in_order(rater: Rater) -> list[Pair]:
    """In the rater's own random order, practice pairs first and one query case at a time."""
    kept_from = scope_of(rater.user).kept_ids
    pairs = list(rater.study.pairs.exclude(query__in=kept_from).exclude(match__in=kept_from))
    random = Random(rater.seed.int)
    random.shuffle(pairs)
    queries = sorted({pair.query_id or 0 for pair in pairs})
    random.shuffle(queries)
    return sorted(pairs, key=lambda pair: (not pair.practice, queries.index(pair.query_id or 0)))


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
