"""Choosing the response to an event: a kind of review, or none, and why."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import log as audit
from pse_reporting.events.harm import is_serious
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import scope_of
from pse_reporting.reviews.models import ChosenResponse, Review
from pse_reporting.reviews.triage.handling import handling
from pse_reporting.reviews.triage.life_cycle import is_in_review
from pse_reporting.reviews.triage.routing import needs_officer


def response_to(event: Event) -> ChosenResponse | None:
    return ChosenResponse.objects.filter(event=event).select_related("chosen_by").first()


def responses_behind(review: Review) -> QuerySet[ChosenResponse]:
    """What was chosen for its events, and why."""
    chosen = ChosenResponse.objects.filter(event__reviews=review)
    return chosen.select_related("event", "chosen_by").order_by("pk")


def choose_response(*, user: User, event: Event, kind: str, reason: str, version: int | None = None) -> bool:
    """Returns whether anything was different."""
    with handling(user, event, version) as scope:
        if not reason.strip():
            raise ValidationError({"reason": "Say why."})
        if event.duplicate_of_id:
            raise ValidationError(
                "This report is linked. Choose the response on the event that it counts as."
            )
        earlier = response_to(event)
        if earlier and earlier.kind == kind and earlier.reason == reason:
            return False
        if kind == ChosenResponse.NO_REVIEW and is_in_review(event):
            raise ValidationError({"kind": "It is in a review. Finish that, or take the event out of it."})
        if not scope.oversees(event):
            _check_may_choose_without_an_officer(event, kind, earlier)
        _record(user, event, kind, reason)
    return True


def note_review_as_response(user: User, events: Iterable[Event], kind: str, reason: str) -> None:
    """For events that join a review. One that is to have a review already keeps its response."""
    for event in events:
        earlier = response_to(event)
        if earlier is None and reason:
            _record(user, event, kind, reason)
        elif earlier and earlier.kind == ChosenResponse.NO_REVIEW:
            _record(user, event, kind, reason or "It was taken into a review after all.")


def _check_may_choose_without_an_officer(event: Event, kind: str, earlier: ChosenResponse | None) -> None:
    if earlier and earlier.chosen_by and scope_of(earlier.chosen_by).oversees(event):
        raise ValidationError("A safety officer chose this response, so only an officer can change it.")
    if kind == ChosenResponse.NO_REVIEW and (is_serious(event) or needs_officer(event)):
        raise ValidationError({"kind": "Only a safety officer can decide that this event needs no review."})


def _record(user: User, event: Event, kind: str, reason: str) -> None:
    response = ChosenResponse(event=event, kind=kind, reason=reason, chosen_by=user, chosen_on=today())
    response.full_clean(validate_unique=False)
    response.save()
    event.version += 1
    event.save(update_fields=["version"])
    detail = f"Response: {response.get_kind_display()}\nReason: {reason}"
    audit.record(user, "event.response_chosen", event, detail=detail)
