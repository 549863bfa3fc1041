"""How good each candidate is, in log odds: what the model has learned, and the evidence that it works."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

import numpy as np
from django.db.models import prefetch_related_objects

from patterns.fixes import Verdict
from patterns.recommending import Embedding
from pse_reporting.insights.models import StoredRecommender
from pse_reporting.insights.recommender.candidates import Recommendation, RecommendationKind
from pse_reporting.insights.recommender.features import Description, describe, features_of
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import catalogue
from similarity.space import Floats

_FOR_EACH_LEVEL_OF_STRENGTH = 0.5
_IF_DROPPED = -2
_IF_NOT_DONE = -1.5
_IF_IT_HELD = 4
_IF_IT_CAME_BACK = {
    Verdict.FEWER: 0,
    Verdict.TOO_EARLY: -1,
    Verdict.NO_CLEAR_CHANGE: -3,
    Verdict.MORE: -4,
}
_FOR_EACH_EVENT_OF_A_LESSON = 0.25
_MOST_EVENTS_OF_A_LESSON = 4


@dataclass(frozen=True)
class _TrainedModel:
    embedding: Embedding
    row_by_key: dict[str, int]


def score_candidates(confidences: Mapping[int, float], candidates: list[Recommendation]) -> Floats:
    """`confidences` are the terms of the event, by id."""
    evidence = [_evidence_for(candidate) for candidate in candidates]
    return _learned_lift(confidences, candidates) + evidence


def _evidence_for(candidate: Recommendation) -> float:
    if isinstance(candidate.source, Action):
        return _evidence_for_corrective_action(candidate.source, came_back=candidate.came_back > 0)
    if candidate.kind == RecommendationKind.LESSON:
        return _FOR_EACH_EVENT_OF_A_LESSON * min(len(candidate.events), _MOST_EVENTS_OF_A_LESSON)
    return 0


def _evidence_for_corrective_action(corrective_action: Action, *, came_back: bool) -> float:
    verdict = Verdict(corrective_action.verdict)
    log_odds = _FOR_EACH_LEVEL_OF_STRENGTH * corrective_action.strength
    if corrective_action.dropped:
        log_odds += _IF_DROPPED
    if not corrective_action.done_on:
        log_odds += _IF_NOT_DONE
    if verdict == Verdict.FEWER:
        log_odds += _IF_IT_HELD
    if came_back or verdict == Verdict.MORE:
        log_odds += _IF_IT_CAME_BACK[verdict]
    return log_odds


def _learned_lift(confidences: Mapping[int, float], candidates: list[Recommendation]) -> Floats:
    """How much likelier each is after such an event than after any. It is 0 until the worker has trained."""
    stamp = StoredRecommender.objects.values_list("stamp", flat=True).first()
    if not stamp or not candidates:
        return np.zeros(len(candidates))
    model = _model_stamped(stamp)

    lessons = [candidate.source for candidate in candidates if candidate.kind == RecommendationKind.LESSON]
    prefetch_related_objects(lessons, "terms")
    descriptions = [Description(confidences), *map(_describe_candidate, candidates)]
    features = features_of(descriptions, catalogue(), width=len(model.embedding.features))
    event_vector, *candidate_vectors = model.embedding.place(features)

    lifts = []
    for candidate, vector in zip(candidates, candidate_vectors, strict=True):
        if candidate.key in model.row_by_key:
            vector = vector + model.embedding.own[model.row_by_key[candidate.key]]
        lifts.append(event_vector @ vector)
    return np.array(lifts, float)


def _describe_candidate(candidate: Recommendation) -> Description:
    if candidate.kind == RecommendationKind.ADVICE:
        return Description({candidate.source.pk: 1}, candidate.title)
    if candidate.kind == RecommendationKind.CORRECTIVE_ACTION:
        return Description({term.pk: 1 for term in candidate.aimed_at}, candidate.title)
    return describe(candidate.source)


@lru_cache(maxsize=1)
def _model_stamped(stamp: UUID) -> _TrainedModel:
    """The stamp is only the cache's key. It changes with each training."""
    stored = StoredRecommender.objects.get()
    return _TrainedModel(
        embedding=Embedding.from_bytes(bytes(stored.data)),
        row_by_key={key: row for row, key in enumerate(stored.keys)},
    )
