"""How far the raters have got, and what a rater is shown next."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count

from pse_reporting.accounts.models import User
from pse_reporting.studies.models import Pair, Rater, Study


@dataclass(frozen=True)
class RaterProgress:
    rater_id: int
    user: User
    rated: int


@dataclass(frozen=True)
class BlindPair:
    """All that a rater sees of two cases: their texts, with no name, patient reference, tag or score."""

    query_text: str
    match_text: str
    own_rating: int | None


def raters_with_progress(study: Study) -> list[RaterProgress]:
    raters = study.raters.select_related("user").annotate(rated=Count("ratings")).order_by("pk")
    return [RaterProgress(rater.pk, rater.user, rater.rated) for rater in raters]


def first_unrated_position(rater: Rater, pairs: Sequence[Pair]) -> int | None:
    """The place among the pairs, counting from 1, of the first that the rater has yet to rate."""
    rated_ids = set(rater.ratings.values_list("pair", flat=True))
    for position, pair in enumerate(pairs, start=1):
        if pair.pk not in rated_ids:
            return position
    return None


def blind_pair(rater: Rater, pair: Pair) -> BlindPair:
    assert pair.query and pair.match
    own_rating = rater.ratings.filter(pair=pair).values_list("value", flat=True).first()
    return BlindPair(pair.query.narrative, pair.match.narrative, own_rating)
