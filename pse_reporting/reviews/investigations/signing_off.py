"""Signing a review off, and reopening it."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.events.models import Status
from pse_reporting.reviews.investigations.leading import pass_lead
from pse_reporting.reviews.investigations.readiness import events_that_close_with, sign_off_tasks
from pse_reporting.reviews.investigations.reviewing import lock_review
from pse_reporting.reviews.investigations.sight import lead_if_able, oversees_review, sees_review
from pse_reporting.reviews.investigations.teams import is_barred_from_signing
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.reviews.triage.messaging import tell_outcome


@transaction.atomic
def sign_off(
    *, officer: User, review: Review, version: int | None, outcome: str, confirmed: bool = False
) -> None:
    """Tell the reporters the outcome, and close the events that no other review still has."""
    lock_review(officer, review, version)
    if not oversees_review(officer, review):
        raise PermissionDenied
    if is_barred_from_signing(officer, review):
        raise ValidationError("You have led this full investigation, so another officer must sign it off.")
    left_to_do = [task for task in sign_off_tasks(review) if task.lack]
    required = [task.lack for task in left_to_do if task.is_required]
    if required:
        raise ValidationError(required)
    events = list(review.events.order_by("pk"))
    with changing(*events, by=officer):
        editing.apply(officer, review, {"signed_off_by": officer, "signed_off_on": today()})
        review.finished_events.set(event for event in events if event.is_open)
        closing = set(events_that_close_with(review))
        to_close = [event for event in events if event in closing]
        if left_to_do:
            editing.confirm(" ".join(task.lack for task in left_to_do), confirmed=confirmed)
        if outcome:
            tell_outcome(officer, events, outcome)
        for event in to_close:
            editing.apply(officer, event, {"status": Status.CLOSED})
    _tell_lead(officer, review, "A review that you lead has been signed off.")


@transaction.atomic
def reopen_review(*, officer: User, review: Review) -> None:
    """The events that were open until its sign-off open again. Its older precedents stay closed."""
    lock_review(officer, review, even_if_signed=True)
    if not oversees_review(officer, review):
        raise PermissionDenied
    if not review.signed_off_on:
        return
    finished = set(review.finished_events.all())
    events = list(review.events.all())
    with changing(*events, by=officer):
        editing.apply(officer, review, {"signed_off_by": None, "signed_off_on": None})
        for event in events:
            if event in finished and event.is_counted:
                editing.apply(officer, event, {"status": Status.IN_REVIEW})
    if not sees_review(review.lead, review):
        pass_lead(review, by=officer)
    _tell_lead(officer, review, "A review that you lead has been reopened.")


def _tell_lead(officer: User, review: Review, text: str) -> None:
    tell(lead_if_able(review) - {officer.pk}, review, f"review {review.pk} {review.version}", text)


def suggested_outcome(review: Review) -> str:
    """Words for the reporters, made from the plan, for the officer to start from."""
    decisions = [f"{action.title.rstrip('.')}." for action in review.actions.filter(dropped=False)]
    if not decisions:
        return ""
    return f"We have decided: {' '.join(decisions)}"
