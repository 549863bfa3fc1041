"""The public face of `insights.recommender`: what can be done."""

from pse_reporting.insights.recommender.adopting import adopt, review_for

__all__ = ["adopt", "review_for"]
