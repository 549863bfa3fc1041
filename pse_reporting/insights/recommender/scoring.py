"""How good each candidate is."""

from collections.abc import Mapping
from functools import lru_cache
from uuid import UUID

import numpy as np
from django.db.models import prefetch_related_objects

from patterns.recommending import Embedding
from pse_reporting.insights.models import StoredRecommender
from pse_reporting.insights.recommender.candidates import (
    Recommendation,
)
from pse_reporting.insights.recommender.features import described, features_of
from pse_reporting.taxonomy.catalogue import catalogue
from similarity.space import Floats


def _lift(terms: Mapping[int, float], found: list[Recommendation]) -> Floats:
    """How much likelier each is after such an event than after any. Nothing until the worker has trained."""
    stamp = StoredRecommender.objects.values_list("stamp", flat=True).first()
    if not (stamp and found):
        return np.zeros(len(found))
    model, column_of = _recommender_at(stamp)
    prefetch_related_objects([each.source for each in found if each.kind == "lesson"], "terms")
    things = [({e.source.pk: 1.0}, e.title) if e.kind == "advice" else described(e.source) for e in found]
    case, *actions = model.place(features_of([(terms, ""), *things], catalogue(), len(model.features)))
    own = [model.own[column_of[each.key]] if each.key in column_of else 0 for each in found]
    return np.array([case @ (placed + learned) for placed, learned in zip(actions, own, strict=True)], float)


@lru_cache(maxsize=1)
def _recommender_at(stamp: UUID) -> tuple[Embedding, dict[str, int]]:
    stored = StoredRecommender.objects.get()
    return Embedding.from_bytes(bytes(stored.data)), {key: n for n, key in enumerate(stored.keys)}
