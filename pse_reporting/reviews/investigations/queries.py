"""The public face of `reviews.investigations`: what can be read."""

from pse_reporting.reviews.investigations.listing import (
    REVIEW_STANDINGS,
    ReviewFilter,
    count_reviews_by_standing,
    events_of_review,
    most_pressing_first,
    reviews_to_list,
    usual_kind_of_review,
)
from pse_reporting.reviews.investigations.readiness import sign_off_tasks
from pse_reporting.reviews.investigations.responding import response_to, responses_behind
from pse_reporting.reviews.investigations.sight import oversees_review, reviews_visible_to
from pse_reporting.reviews.investigations.signing_off import suggested_outcome
from pse_reporting.reviews.investigations.source_text import proposed_steps_of, stretches_of
from pse_reporting.reviews.investigations.teams import is_barred_from_signing
from pse_reporting.reviews.investigations.templates import sections_of

__all__ = [
    "REVIEW_STANDINGS",
    "ReviewFilter",
    "count_reviews_by_standing",
    "events_of_review",
    "is_barred_from_signing",
    "most_pressing_first",
    "oversees_review",
    "proposed_steps_of",
    "response_to",
    "responses_behind",
    "reviews_to_list",
    "reviews_visible_to",
    "sections_of",
    "sign_off_tasks",
    "stretches_of",
    "suggested_outcome",
    "usual_kind_of_review",
]
