"""Editing a review's timeline, by hand or from the steps that the worker has proposed."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.limits import NOTES_A_REVIEW
from pse_reporting.reviews.investigations.reviewing import hold_review
from pse_reporting.reviews.models import Account, DraftStep, Review, TimelineEntry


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
def paste_note(*, user: User, review: Review, text: str, day: date | None = None) -> Account:
    hold_review(user, review)
    if review.accounts.filter(event=None).count() >= NOTES_A_REVIEW:
        raise ValidationError(f"A review can have {NOTES_A_REVIEW} pasted notes.")
    account = Account(review=review, pasted=text, day=day)
    account.full_clean()
    account.save()
    audit.record(user, "note.pasted", review, detail="Pasted a note for the timeline.")
    transaction.on_commit(wake_worker)
    return account


@transaction.atomic
def settle_steps(
    *, user: User, review: Review, ids: Collection[int], accept: bool, edits: Mapping[str, Any] | None = None
) -> None:
    """A step that is settled already is passed over, so a double click adds one entry."""
    hold_review(user, review)
    steps = DraftStep.objects.filter(account__review=review, pk__in=ids)
    for step in steps if accept else ():
        drafted = {name: getattr(step, name) for name in ("day", "clock", "sorts_at", "text", "kind")}
        save_timeline_entry(
            user=user, entry=TimelineEntry(review=review, step_number=step.pk, **drafted | dict(edits or {}))
        )
    if steps.delete()[0] and not accept:
        audit.record(user, "steps.dropped", review)
