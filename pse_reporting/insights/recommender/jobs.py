"""The public face of `insights.recommender`: its background work."""

from pse_reporting.insights.recommender.training import update_recommender

__all__ = ["update_recommender"]
