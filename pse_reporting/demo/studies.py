"""The demo's studies, with simulated ratings."""

import random

from pse_reporting.demo.people import Cast
from pse_reporting.events.models import Event
from pse_reporting.matching.text.relatedness_training import update_relatedness
from pse_reporting.studies.models import Study
from pse_reporting.studies.running import close_study, open_study, rate_pair
from pse_reporting.studies.term_pairs import SCALE, open_term_study, sample_term_pairs
from pse_reporting.taxonomy.catalogue import catalogue

_METHODS = ["usual", "narrative", "vs", "nto", "ic"]
_LOWEST_RATING = 1
_HIGHEST_RATING = 4
_RATING_NOISE = 0.5

_TERM_PAIRS = 32
_PRACTICE_PAIRS = 2
_SECONDS_A_PAIR = 4
_LIKENESS_A_PATH_SCORE = 1.5
_LIKENESS_NOISE = 0.12
_QUICKEST_MILLISECONDS = 1_200
_SLOWEST_MILLISECONDS = 3_800


def run_expert_reviews(cast: Cast, chance: random.Random) -> None:
    """One is closed, and its simulated raters followed shared tags, with slips. The other is left to rate."""
    finished = _open_expert_review(cast, "Specimens (simulated ratings)", term_code="ST41")
    for rater in finished.raters.all():
        for pair in finished.pairs.all():
            by_tags = _LOWEST_RATING + (_HIGHEST_RATING - _LOWEST_RATING) * pair.axis_scores["Safety target"]
            rating = round(by_tags + chance.gauss(0, _RATING_NOISE))
            rate_pair(rater=rater, pair=pair, value=min(_HIGHEST_RATING, max(_LOWEST_RATING, rating)))
    close_study(officer=cast.officer, study=finished, confirmed=True)
    _open_expert_review(cast, "Falls", term_code="ST14")


def _open_expert_review(cast: Cast, title: str, *, term_code: str) -> Study:
    query = Event.objects.filter(annotations__term__code=term_code).latest("pk")
    return open_study(
        officer=cast.officer, title=title, queries=[query], methods=_METHODS, raters=cast.raters
    )


def run_term_pair_studies(cast: Cast, chance: random.Random) -> None:
    """One is closed, and its simulated raters followed the tree, with slips. The other is left to rate."""
    update_relatedness()
    pairs = sample_term_pairs(catalogue().axes["Safety target"], _TERM_PAIRS)

    def open_titled(title: str) -> Study:
        return open_term_study(
            officer=cast.officer,
            title=title,
            kind=Study.Kind.SIMILARITY,
            pairs=pairs[_PRACTICE_PAIRS:],
            practice=pairs[:_PRACTICE_PAIRS],
            seconds=_SECONDS_A_PAIR,
            raters=cast.raters,
        )

    finished = open_titled("Term pairs (simulated ratings)")
    open_titled("Term pairs")
    for rater in finished.raters.all():
        for pair in finished.pairs.filter(practice=False):
            likeness = _LIKENESS_A_PATH_SCORE * pair.scores["path"] + chance.gauss(0, _LIKENESS_NOISE)
            likeness = min(1, max(0, likeness))
            latency = chance.randrange(_QUICKEST_MILLISECONDS, _SLOWEST_MILLISECONDS)
            rate_pair(rater=rater, pair=pair, value=round(SCALE * likeness), latency_ms=latency)
    close_study(officer=cast.officer, study=finished, confirmed=True)
