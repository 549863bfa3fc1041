"""The public face of `insights.recommender`: what can be read."""

from pse_reporting.insights.recommender.candidates import LONGEST_TO_DO
from pse_reporting.insights.recommender.recommendations import (
    recommend,
    recommend_for_event,
    recommend_for_review,
    terms_of,
)

__all__ = ["LONGEST_TO_DO", "recommend", "recommend_for_event", "recommend_for_review", "terms_of"]
