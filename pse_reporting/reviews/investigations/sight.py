"""Who may see a review: its team, and those who see every event that its findings draw on."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Visitor
from pse_reporting.events.models import Event
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import is_seen_in, scope_of
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.triage.routing import Team


def reviews_drawing_on(events: Collection[int] | QuerySet[Event]) -> QuerySet[Review]:
    """Those that have one of these events, or once had."""
    having = Review.events.through.objects.filter(event__in=events)
    once_having = Review.former_events.through.objects.filter(event__in=events)
    return Review.objects.filter(Q(pk__in=having.values("review")) | Q(pk__in=once_having.values("review")))


def reviews_visible_to(visitor: Visitor) -> QuerySet[Review]:
    return reviews_in(scope_of(visitor), visitor)


def reviews_in(scope: Scope, visitor: Visitor) -> QuerySet[Review]:
    """For a caller that has the scope. One review's team does not see another of the same events."""
    is_seen = is_seen_in(scope.without_review_teams())
    reached = ~Q(Exists(Review.events.through.objects.filter(~is_seen, review=OuterRef("pk"))))
    if scope.shared_ids:
        reached |= Q(pk__in=Review.members.through.objects.filter(user=visitor.pk).values("review"))
    reviews = Review.objects.filter(reached)
    return reviews.exclude(pk__in=reviews_drawing_on(scope.kept_ids)) if scope.kept_ids else reviews


def sees_review(user: User, review: Review) -> bool:
    return reviews_visible_to(user).filter(pk=review.pk).exists()


def oversees_review(user: User, review: Review) -> bool:
    scope = scope_of(user)
    return all(scope.oversees(event) for event in review.events.all())


def officers_of_review(review: Review) -> set[int]:
    """Those who oversee all of its events, and are kept from none that it once had."""
    events = list(review.events.all())
    if not events:
        return set()
    team = Team.around(*events)
    officers = set.intersection(*(team.officers_of(event) for event in events))
    for event in review.former_events.all():
        officers -= team.kept_from(event)
    return officers


def lead_if_able(review: Review) -> set[int]:
    """A notice for a lead who has lost sight of the review would lead nowhere."""
    return {review.lead_id} if sees_review(review.lead, review) else set()
