"""The public face of `reviews.investigations`: what can be read."""

from pse_reporting.reviews.investigations.listing import (
    events_of_review,
    reviews_to_list,
    usual_kind_of_review,
)
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.investigations.signing_off import suggested_outcome
from pse_reporting.reviews.investigations.source_text import proposed_steps_of, stretches_of

__all__ = [
    "events_of_review",
    "proposed_steps_of",
    "reviews_to_list",
    "reviews_visible_to",
    "stretches_of",
    "suggested_outcome",
    "usual_kind_of_review",
]
