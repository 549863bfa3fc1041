"""The public face of `insights.recommender`: what can be done."""

from pse_reporting.insights.recommender.adopting import Adoption, adopt_for_event, adopt_for_review

__all__ = ["Adoption", "adopt_for_event", "adopt_for_review"]
