"""Who may see a corrective action, and who answers for it."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet

from pse_reporting.accounts.models import Role, Unit, User
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.models import Event
from pse_reporting.events.sight.building_scopes import scopes_of
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import events_in, is_among, is_seen_in, scope_of
from pse_reporting.reviews.investigations.sight import (
    lead_if_able,
    officers_of_review,
    reviews_drawing_on,
    reviews_in,
)
from pse_reporting.reviews.models import Action, Review
from pse_reporting.reviews.notifying import people_told_of, withdraw_notices
from pse_reporting.reviews.triage.routing import Team

STANDS_ALONE = Q(review=None, event=None)


def following(events: Collection[Event] | QuerySet[Event]) -> Q:
    """The actions of these events and of their reviews."""
    of_their_reviews = Action.objects.filter(review__events__in=events)
    return Q(event__in=events) | Q(pk__in=of_their_reviews.values("pk"))


def telling_of(events: Collection[int] | QuerySet[Event]) -> Q:
    """The actions whose words could tell of one of these events."""
    return Q(event__in=events) | Q(review__in=reviews_drawing_on(events))


def not_kept_from(scope: Scope) -> QuerySet[Action]:
    """An action is worded for an owner who sees none of its events.

    So whoever sees a recurrence may read its name, unless one of those events is kept from them.
    """
    if not scope.kept_ids:
        return Action.objects.all()
    return Action.objects.exclude(telling_of(scope.kept_ids))


def actions_visible_to(user: User) -> QuerySet[Action]:
    return Action.objects.filter(seen_by(user))


def seen_by(user: User) -> Q:
    """An owner sees the action, and nothing of its review or events."""
    return Q(owner=user) | _reviewed_by(user)


def reviewed_actions(actor: Actor) -> QuerySet[Action]:
    return Action.objects.filter(_reviewed_by(actor)).select_related("review", "event", "owner")


def _reviewed_by(actor: Actor) -> Q:
    scope = scope_of(actor)
    of_their_reviews = Q(Exists(reviews_in(scope, actor).filter(pk=OuterRef("review"))))
    return of_their_reviews | is_seen_in(scope) | (STANDS_ALONE & _within_reach(scope, actor))


def _within_reach(scope: Scope, actor: Actor) -> Q:
    """One that stands alone is for its planner, and for the officers and managers of the units it names.

    If it names none it is for everywhere, and so for every officer.
    """
    if scope.everything:
        return ~Q(pk__in=[])
    places = Action.units.through.objects.all()
    unit_ids = (scope.overseen | scope.managed) - {None}
    reached = Q(pk__in=places.filter(unit__in=unit_ids).values("action"))
    if scope.is_officer:
        reached |= ~Q(pk__in=places.values("action"))
    if unit_ids:
        reached |= Q(planned_by=actor.pk)
    return reached


def actions_for_units(user: User, units: QuerySet[Unit]) -> QuerySet[Action]:
    """Those that name one of the user's units, or name none and follow an event there.

    Their reviews may cover other units too. The user is then told of the action, but cannot open it.
    """
    scope = scope_of(user)
    their_events = events_in(scope, uncounted=True).filter(unit__in=units)
    reviewed = Review.events.through.objects.filter(is_among(their_events), review=OuterRef("review"))
    follows_one = is_among(their_events) | Q(Exists(reviewed))
    concerned = Action.objects.filter(Q(units__in=units) | (Q(units=None) & follows_one)).order_by()
    # The ids are read now, since callers nest this query, and SQLite limits how deep that can go.
    ids = set(concerned.exclude(telling_of(scope.kept_ids)).values_list("pk", flat=True))
    return Action.objects.filter(pk__in=ids)


def is_reviewer_of(user: User, action: Action) -> bool:
    """Only a reviewer reads its history, its later check and its effect, which tell of the events."""
    return reviewed_actions(user).filter(pk=action.pk).exists()


def require_reviewer_of(user: User, action: Action) -> None:
    if not is_reviewer_of(user, action):
        raise PermissionDenied


def withdraw_action_notices(action: Action) -> None:
    """From whoever can no longer open it."""
    reviewers = {person.pk for person in people_told_of(action) if is_reviewer_of(person, action)}
    withdraw_notices(action, but_for={*reviewers, action.owner_id})


def officers_of_action(action: Action) -> set[int]:
    if action.review:
        return officers_of_review(action.review)
    if action.event:
        return Team.around(action.event).officers_of(action.event)
    unit_ids = set(action.units.values_list("pk", flat=True))
    officers = set()
    for user_id, scope in scopes_of([user.pk for user in User.objects.with_role(Role.OFFICER)]).items():
        if scope.everything or not unit_ids or unit_ids & scope.overseen:
            officers.add(user_id)
    return officers


def lead_of_action(action: Action) -> set[int]:
    """Its review's lead, if it has one who can still open it."""
    return lead_if_able(action.review) if action.review else set()


def overseers_of(action: Action) -> set[int]:
    return lead_of_action(action) | officers_of_action(action)
