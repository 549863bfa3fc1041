"""Reminding people of reviews that are overdue."""

from datetime import date

from pse_reporting.jobs.failures import carrying_on
from pse_reporting.reviews.corrective_actions.chasing import DAYS_BEFORE_ESCALATING
from pse_reporting.reviews.investigations.sight import lead_if_able, officers_of_review
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.notifying import tell


def chase_reviews(day: date) -> None:
    for review in Review.objects.filter(signed_off_on=None, due_on__lt=day).select_related("lead"):
        assert review.due_on is not None
        with carrying_on("chasing a review", review.pk):
            key = f"review {review.pk} {review.due_on}"
            tell(lead_if_able(review), review, f"overdue {key}", "A review that you lead is overdue.")
            if (day - review.due_on).days >= DAYS_BEFORE_ESCALATING:
                tell(officers_of_review(review), review, f"escalated {key}", "A review is well overdue.")
