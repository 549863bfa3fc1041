"""Who may see a corrective action."""

from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Actor
from pse_reporting.reviews.investigations.sight import reviews_visible_to, sees_review
from pse_reporting.reviews.models import Action


def actions_visible_to(user: User) -> QuerySet[Action]:
    """An owner sees the action, and nothing of its review or events."""
    return Action.objects.filter(Q(owner=user) | Q(review__in=reviews_visible_to(user)))


def actions_to_list(user: User) -> QuerySet[Action]:
    """What is still to do comes first, and of that the user's own. Dropped actions come last."""
    actions = actions_visible_to(user).select_related("owner").alias(is_someone_elses=~Q(owner=user))
    return actions.order_by("dropped", F("done_on").desc(nulls_first=True), "is_someone_elses", "due_on")


def is_reviewer_of(user: User, action: Action) -> bool:
    """Only a reviewer reads its history, its later check and its effect, which tell of the events."""
    return sees_review(user, action.review)


def require_reviewer_of(user: User, action: Action) -> None:
    if not is_reviewer_of(user, action):
        raise PermissionDenied


def reviewed_actions(actor: Actor) -> QuerySet[Action]:
    return Action.objects.filter(review__in=reviews_visible_to(actor)).select_related("review", "owner")
