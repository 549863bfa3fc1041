"""Who may see a corrective action."""

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.reviews.investigations.sight import reviews_visible_to, sees_review
from pse_reporting.reviews.models import Action


def actions_visible_to(user: User) -> QuerySet[Action]:
    """An owner sees the action, and nothing of its review or events."""
    return Action.objects.filter(Q(owner=user) | Q(review__in=reviews_visible_to(user)))


def is_reviewer_of(user: User, action: Action) -> bool:
    return sees_review(user, action.review)
