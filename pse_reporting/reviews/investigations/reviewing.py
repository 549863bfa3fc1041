"""Reviews of one event or many."""

from collections.abc import Collection, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.linking import lock_with_linked
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import require_sight
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.limits import EVENTS_A_REVIEW
from pse_reporting.reviews.investigations.leading import minding_leads, pass_lead, withdraw_review_notices
from pse_reporting.reviews.investigations.sight import lead_if_able, oversees_review, sees_review
from pse_reporting.reviews.models import Review, TimelineEntry
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.reviews.triage.messaging import tell_outcome


def hold_review(
    user: User, review: Review, version: int | None = None, *, even_if_signed: bool = False
) -> None:
    lock_with_linked(review.events.all())
    editing.claim(review, version)
    if not sees_review(user, review):
        raise PermissionDenied
    if review.signed_off_on and not even_if_signed:
        raise ValidationError("This review is signed off. A safety officer can reopen it.")


@transaction.atomic
def start_review(*, user: User, title: str, kind: str, events: Collection[Event], team: str = "") -> Review:
    require(user, Permission.READ_EVENTS)
    review = Review(title=title, kind=kind, team=team, lead=user, started_on=today())
    review.full_clean()
    review.save()
    counted = _counted(user, events)
    with changing(*counted, by=user):
        _take_in(review, counted)
        review.events.set(counted)
    audit.record(user, "review.started", review, detail="Started the review.")
    return review


@transaction.atomic
def update_review(
    *, user: User, review: Review, changes: Mapping[str, Any], version: int | None, confirmed: bool = False
) -> bool:
    """Returns whether anything was different."""
    hold_review(user, review, version)
    changes = dict(changes)
    is_officer = oversees_review(user, review)
    if changes.get("findings", review.findings) != review.findings:
        if review.findings_by_officer and not is_officer:
            message = "A safety officer wrote these findings, so only an officer can change them."
            raise ValidationError({"findings": message})
        review.findings_by_officer = is_officer and bool(changes["findings"].strip())
    if "events" not in changes:
        return bool(editing.apply(user, review, changes))

    covered = set(review.events.all())
    changes["events"] = wanted = _counted(user, changes["events"])
    removed = {event.counted_as for event in covered} - wanted
    if removed and not is_officer and review.lead != user:
        raise ValidationError({"events": "Only its lead or a safety officer can take an event out of it."})
    with minding_leads([review], by=user, confirmed=confirmed), changing(*(covered ^ wanted), by=user):
        _take_in(review, wanted)
        review.former_events.add(*(covered - wanted))
        changed = editing.apply(user, review, changes)
    withdraw_review_notices(review)
    return bool(changed)


def _counted(user: User, events: Collection[Event]) -> set[Event]:
    """A linked report stands for the event that it counts as, so that a pair is reviewed once."""
    if not 1 <= len(events) <= EVENTS_A_REVIEW:
        raise ValidationError({"events": f"Choose 1 to {EVENTS_A_REVIEW} events."})
    counted = set()
    for event in events:
        event.refresh_from_db()
        require_sight(user, event.counted_as)
        counted.add(event.counted_as)
    return counted


def _take_in(review: Review, events: set[Event]) -> None:
    """Have the worker draft the timeline from these events, and from no others."""
    review.accounts.exclude(event=None).exclude(event__in=events).delete()
    for event in sorted(events - set(review.events.all()), key=lambda event: event.pk):
        if event.set_aside:
            raise ValidationError({"events": f"{event} is set aside. Count it again first."})
        review.accounts.create(event=event, day=event.day)
    transaction.on_commit(wake_worker)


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
def sign_off(
    *, officer: User, review: Review, version: int | None, outcome: str, confirmed: bool = False
) -> None:
    """Tell the reporters the outcome, and close the events that no other review still has."""
    hold_review(officer, review, version)
    if not oversees_review(officer, review):
        raise PermissionDenied
    if not review.findings.strip():
        raise ValidationError("Write the findings before signing off.")
    events = list(review.events.order_by("pk"))
    with changing(*events, by=officer):
        editing.apply(officer, review, {"signed_off_by": officer, "signed_off_on": today()})
        still_open = [event for event in events if event.is_open]
        review.finished_events.set(still_open)
        to_close = [event for event in still_open if not event.reviews.filter(signed_off_on=None).exists()]
        _confirm_unread_replies(to_close, confirmed=confirmed)
        if outcome:
            tell_outcome(officer, events, outcome)
        for event in to_close:
            editing.apply(officer, event, {"status": Status.CLOSED})
    _tell_lead(officer, review, "A review that you lead has been signed off.")


def _confirm_unread_replies(events: list[Event], *, confirmed: bool) -> None:
    replied = [str(event) for event in events if event.has_reply]
    if replied:
        warning = f"Nobody has acted since a reporter last added to {', '.join(replied)}. Have you read it?"
        editing.confirm(warning, confirmed=confirmed)


@transaction.atomic
def reopen_review(*, officer: User, review: Review) -> None:
    """The events that were open until its sign-off open again. Its older precedents stay closed."""
    hold_review(officer, review, even_if_signed=True)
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
