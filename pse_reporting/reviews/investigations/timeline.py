"""Editing a review's timeline, by hand or from the steps that the worker has proposed."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms.models import model_to_dict

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.limits import NOTES_A_REVIEW
from pse_reporting.reviews.investigations.reviewing import lock_review
from pse_reporting.reviews.investigations.source_text import proposed_steps_of
from pse_reporting.reviews.models import Review, TimelineEntry, TimelineSource


@transaction.atomic
def save_timeline_entry(*, user: User, entry: TimelineEntry) -> None:
    lock_review(user, entry.review)
    entry.full_clean()
    entry.save()
    audit.record(user, "timeline.added", entry.review, detail=f"Added to the timeline: {entry.text}")


@transaction.atomic
def remove_timeline_entry(*, user: User, review: Review, entry_id: int) -> None:
    lock_review(user, review)
    entry = review.timeline.filter(pk=entry_id).first()
    if entry is None:
        raise NothingChangedError("That entry has been removed from the timeline already.")
    audit.record(user, "timeline.removed", review, detail=f"Removed from the timeline: {entry.text}")
    entry.delete()


@transaction.atomic
def paste_note(*, user: User, review: Review, text: str, day: date | None = None) -> TimelineSource:
    """The worker then proposes steps from it."""
    lock_review(user, review)
    if review.accounts.filter(event=None).count() >= NOTES_A_REVIEW:
        raise ValidationError(f"A review can have {NOTES_A_REVIEW} pasted notes.")
    source = TimelineSource(review=review, pasted=text, day=day)
    source.full_clean()
    source.save()
    audit.record(user, "note.pasted", review, detail="Pasted a note for the timeline.")
    transaction.on_commit(wake_worker)
    return source


@transaction.atomic
def accept_steps(
    *, user: User, review: Review, ids: Collection[int], edits: Mapping[str, Any] | None = None
) -> None:
    """`edits` replace the steps' own values. One that is gone is passed over, so a double click adds one."""
    lock_review(user, review)
    steps = proposed_steps_of(review).filter(pk__in=ids)
    for step in steps:
        values = model_to_dict(step, fields=["day", "clock", "sorts_at", "text", "kind"])
        values.update(edits or {})
        entry = TimelineEntry(review=review, source_id=step.account_id, step_number=step.pk, **values)
        save_timeline_entry(user=user, entry=entry)
    steps.delete()


@transaction.atomic
def drop_steps(*, user: User, review: Review, ids: Collection[int]) -> None:
    lock_review(user, review)
    dropped, _ = proposed_steps_of(review).filter(pk__in=ids).delete()
    if dropped:
        audit.record(user, "steps.dropped", review)
