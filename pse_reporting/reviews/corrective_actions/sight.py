"""Who may see a corrective action."""

from django.core.exceptions import PermissionDenied
from django.db.models import Case, Q, QuerySet, When

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.visibility import events_in, scope_of
from pse_reporting.reviews.corrective_actions.owed import OWED_ON, TO_DO, to_check_by
from pse_reporting.reviews.investigations.sight import reviews_drawing_on, reviews_visible_to, sees_review
from pse_reporting.reviews.models import Action


def actions_visible_to(user: User) -> QuerySet[Action]:
    """An owner sees the action, and nothing of its review or events."""
    return Action.objects.filter(Q(owner=user) | Q(review__in=reviews_visible_to(user)))


def actions_to_list(user: User) -> QuerySet[Action]:
    """What is still to do, or is due for its check, comes first, and of that the user's own.

    Then come those that were done, the latest first, and last the dropped ones.
    """
    is_owed = TO_DO | to_check_by(today())
    settled_on = Case(When(is_owed, then=None), default="done_on")
    actions = actions_visible_to(user).select_related("owner").alias(is_someone_elses=~Q(owner=user))
    return actions.order_by("dropped", settled_on.desc(nulls_first=True), "is_someone_elses", OWED_ON, "pk")


def actions_for_units(user: User, units: QuerySet[Unit]) -> QuerySet[Action]:
    """Those that name one of the user's units, or name none and follow an event there.

    Their reviews may cover other units too. The user is then told of the action, but cannot open it.
    """
    scope = scope_of(user)
    their_events = events_in(scope, uncounted=True).filter(unit__in=units)
    concerned = Action.objects.filter(Q(units__in=units) | Q(units=None, review__events__in=their_events))
    actions = Action.objects.filter(pk__in=concerned.values("pk"))
    return actions.exclude(review__in=reviews_drawing_on(scope.kept_ids))


def is_reviewer_of(user: User, action: Action) -> bool:
    """Only a reviewer reads its history, its later check and its effect, which tell of the events."""
    return sees_review(user, action.review)


def require_reviewer_of(user: User, action: Action) -> None:
    if not is_reviewer_of(user, action):
        raise PermissionDenied


def reviewed_actions(actor: Actor) -> QuerySet[Action]:
    return Action.objects.filter(review__in=reviews_visible_to(actor)).select_related("review", "owner")
