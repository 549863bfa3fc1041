"""Who may see a review: its findings draw on every event in it, so only those who see them all."""

from django.db.models import QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Visitor
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.routing import Team


def reviews_visible_to(visitor: Visitor) -> QuerySet[Review]:
    covering = Review.events.through.objects
    hidden = covering.exclude(event__in=visible_to(visitor, uncounted=True))
    return Review.objects.exclude(pk__in=hidden.values("review"))


def sees_review(user: User, review: Review) -> bool:
    return reviews_visible_to(user).filter(pk=review.pk).exists()


def oversees_review(user: User, review: Review) -> bool:
    scope = scope_of(user)
    return all(scope.oversees(event) for event in review.events.all())


def officers_of_review(review: Review) -> set[int]:
    events = list(review.events.all())
    team = Team.around(*events)
    return set.intersection(*(team.officers_of(event) for event in events)) if events else set()


def lead_if_able(review: Review) -> set[int]:
    """A notice for a lead who has lost sight of the review would lead nowhere."""
    return {review.lead_id} if sees_review(review.lead, review) else set()
