"""The public face of `insights.recommender`: what can be read."""

from pse_reporting.insights.recommender.recommendations import recommend, recommend_for_review, terms_of

__all__ = ["recommend", "recommend_for_review", "terms_of"]
