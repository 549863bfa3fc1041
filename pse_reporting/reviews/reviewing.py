"""Reviews of one event or many."""

from collections.abc import Collection, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, Visitor, require
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.conversation import tell_reporters
from pse_reporting.events.models import Event, Message, Status
from pse_reporting.events.visibility import require_oversight, require_sight, visible_to
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.limits import EVENTS_A_REVIEW
from pse_reporting.reviews.models import Review, TimelineEntry
from pse_reporting.reviews.triage import update_event


def reviews_visible_to(visitor: Visitor) -> QuerySet[Review]:
    """Findings draw on every event of a review, so only those who see them all see it."""
    covering = Review.events.through.objects
    return Review.objects.exclude(
        pk__in=covering.exclude(event__in=visible_to(visitor, uncounted=True)).values("review")
    )


def hold_review(
    user: User, review: Review, version: int | None = None, *, even_if_signed: bool = False
) -> None:
    editing.claim(review, version)
    if not reviews_visible_to(user).filter(pk=review.pk).exists():
        raise PermissionDenied
    if review.signed_off_on and not even_if_signed:
        raise ValidationError("This review is signed off. A safety officer can reopen it.")


@transaction.atomic
def start_review(*, user: User, title: str, kind: str, events: Collection[Event], team: str = "") -> Review:
    require(user, Permission.READ_EVENTS)
    review = Review(title=title, kind=kind, team=team, lead=user, started_on=today())
    review.full_clean()
    review.save()
    _take_in(user, review, events)
    review.events.set(events)
    audit.record(user, "review.started", review, detail="Started the review.")
    return review


@transaction.atomic
def update_review(*, user: User, review: Review, changes: Mapping[str, Any], version: int | None) -> None:
    hold_review(user, review, version)
    if "events" in changes:
        _take_in(user, review, changes["events"])
    editing.apply(user, review, changes)


def _take_in(user: User, review: Review, events: Collection[Event]) -> None:
    """Closed events, such as the precedents in a thematic review, stay closed."""
    if not 1 <= len(events) <= EVENTS_A_REVIEW:
        raise ValidationError({"events": f"Choose 1 to {EVENTS_A_REVIEW} events."})
    review.accounts.exclude(event=None).exclude(event__in=events).delete()
    transaction.on_commit(wake_worker)
    for event in sorted(set(events) - set(review.events.all()), key=lambda event: event.pk):
        require_sight(user, event)
        review.accounts.create(event=event, day=event.day)
        if event.status != Status.CLOSED:
            update_event(user=user, event=event, changes={"status": Status.IN_REVIEW})


@transaction.atomic
def save_timeline_entry(*, user: User, entry: TimelineEntry) -> None:
    hold_review(user, entry.review)
    entry.full_clean()
    entry.save()
    audit.record(user, "timeline.added", entry.review, detail=f"Added to the timeline: {entry.text}")


@transaction.atomic
def remove_timeline_entry(*, user: User, entry: TimelineEntry) -> None:
    hold_review(user, entry.review)
    audit.record(user, "timeline.removed", entry.review, detail=f"Removed from the timeline: {entry.text}")
    entry.delete()


@transaction.atomic
def sign_off(*, officer: User, review: Review, version: int | None, outcome: str) -> None:
    """Close the review's events, unless another review still has them, and tell their
    reporters the outcome."""
    hold_review(officer, review, version)
    if not review.findings.strip():
        raise ValidationError("Write the findings before signing off.")
    editing.apply(officer, review, {"signed_off_by": officer, "signed_off_on": today()})
    for event in review.events.order_by("pk"):
        require_oversight(officer, event)
        if outcome:
            tell_reporters(author=officer, event=event, text=outcome, kind=Message.Kind.OUTCOME)
        if not event.reviews.filter(signed_off_on=None).exists():
            update_event(user=officer, event=event, changes={"status": Status.CLOSED})


@transaction.atomic
def reopen_review(*, officer: User, review: Review) -> None:
    hold_review(officer, review, even_if_signed=True)
    for event in review.events.all():
        require_oversight(officer, event)
    editing.apply(officer, review, {"signed_off_by": None, "signed_off_on": None})
