"""The rating study of Pakhomov et al. (2010): pairs of terms, a continuous scale and a time limit."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from statistics import median

import numpy as np
from django.core.exceptions import ValidationError
from django.db import transaction
from scipy.stats import spearmanr

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.matching.text.related_terms import relatedness
from pse_reporting.studies.models import Pair, Study
from pse_reporting.studies.running import invite_raters
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Axis, Term
from similarity.relatedness import METHODS
from similarity.reliability import intraclass_correlations, well_agreed

SCALE = 1_000
TermPair = tuple[Term, Term]


def sample_term_pairs(axis: Axis, wanted: int, apart_from: Collection[TermPair] = ()) -> list[TermPair]:
    """Half are near each other in the tree, or nearly all would be unrelated. No measure's score is used."""
    terms, random = catalogue(), Random()
    graph = terms.graph[axis.name]
    codes = [code for code, term in graph.terms.items() if not term.retired]
    taken, pairs = {frozenset(pair) for pair in apart_from}, list[TermPair]()
    for _ in range(50 * wanted if codes else 0):
        first = random.choice(codes)
        parents = graph.terms[first].parents
        near = [*parents, *(each.code for parent in parents for each in graph.offered_children(parent))]
        pair = (
            terms.term(axis.name, first),
            terms.term(axis.name, random.choice(near if near and len(pairs) % 2 else codes)),
        )
        if len(pairs) < wanted and pair[0] != pair[1] and frozenset(pair) not in taken:
            taken.add(frozenset(pair))
            pairs.append(pair)
    return pairs


@transaction.atomic
def open_term_study(
    *,
    officer: User,
    title: str,
    kind: str,
    pairs: Sequence[TermPair],
    practice: Sequence[TermPair],
    seconds: float,
    raters: Collection[User],
) -> Study:
    require(officer, Permission.REVIEW)
    model, graph = relatedness(), catalogue().graph
    if len(pairs) < 3:
        raise ValidationError("A study needs at least three pairs.")
    try:
        scores = (
            [model.between(graph, *((term.axis.name, term.code) for term in pair)) for pair in pairs]
            if model
            else []
        )
    except KeyError:
        scores = []
    if not scores:
        raise ValidationError("The worker has not caught up with the taxonomy yet. Try again in a minute.")
    study = Study.objects.create(
        title=title, kind=kind, owner=officer, methods=list(METHODS), seconds=seconds, opened_on=today()
    )
    Pair.objects.bulk_create(
        [Pair(study=study, first=a, second=b, scores=own) for (a, b), own in zip(pairs, scores, strict=True)]
        + [Pair(study=study, first=a, second=b, practice=True) for a, b in practice]
    )
    audit.record(officer, "study.opened", study)
    invite_raters(officer=officer, study=study, users=raters)
    return study


@dataclass(frozen=True)
class RatedPair:
    pair: Pair
    mean: float
    is_well_agreed: bool


@dataclass(frozen=True)
class TermResults:
    rated: list[RatedPair]  # those that every rater judged in time
    incomplete: int
    raters: int
    median_latency: float | None
    iccs: dict[str, tuple[float | None, float | None]]  # over all, and over the well agreed
    spearman: dict[str, tuple[float | None, float | None]]


def term_results(study: Study) -> TermResults:
    pairs = list(
        study.pairs.filter(practice=False).select_related("first", "second").prefetch_related("ratings")
    )
    given = [
        {rating.rater_id: rating.value for rating in pair.ratings.all() if rating.value is not None}
        for pair in pairs
    ]
    raters = sorted({rater for own in given for rater in own})
    complete = [
        (pair, own) for pair, own in zip(pairs, given, strict=True) if raters and len(own) == len(raters)
    ]
    ratings = np.array([[own[rater] for rater in raters] for _, own in complete], float).reshape(
        len(complete), len(raters)
    )
    can_compare = min(ratings.shape) > 1
    agreed = well_agreed(ratings) if can_compare else np.zeros(len(complete), dtype=bool)
    rated = [
        RatedPair(pair, float(row.mean()), bool(ok))
        for (pair, _), row, ok in zip(complete, ratings, agreed, strict=True)
    ]
    iccs = intraclass_correlations(ratings) if can_compare else {}
    agreed_iccs = intraclass_correlations(ratings[agreed]) if agreed.sum() > 1 else {}
    latencies = [
        r.latency_ms for pair in pairs for r in pair.ratings.all() if r.value is not None and r.latency_ms
    ]
    return TermResults(
        rated,
        len(pairs) - len(complete),
        len(raters),
        median(latencies) / 1000 if latencies else None,
        {name: (value, agreed_iccs.get(name)) for name, value in iccs.items()},
        {
            m: (_spearman(rated, m), _spearman([each for each in rated if each.is_well_agreed], m))
            for m in study.methods
        },
    )


def _spearman(rated: Sequence[RatedPair], method: str) -> float | None:
    means, scores = [each.mean for each in rated], [each.pair.scores[method] for each in rated]
    return (
        float(spearmanr(means, scores).statistic)
        if len(rated) > 2 and min(len(set(means)), len(set(scores))) > 1
        else None
    )
