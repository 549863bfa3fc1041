"""Undoing an import: saying what would be lost, and then hiding its events for the worker to delete."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Actor
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError, confirm
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Batch, Event
from pse_reporting.exchange.imports.attached_work import Work, work_on
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.models import Upload
from pse_reporting.jobs import counters
from pse_reporting.matching.feedback.weights import VOTES
from pse_reporting.reviews.triage.life_cycle import changing

MOST_EVENTS_NAMED = 200


@dataclass(frozen=True)
class Losses:
    reports: int
    by_event: list[str]  # What people have added since, with a line for each event.

    @property
    def warning(self) -> str:
        opening = f"Undoing deletes the imported reports for good: {self.reports:,} in all."
        if not self.by_event:
            return f"{opening} Nobody has added anything to them."
        return "\n".join([opening, "This work on them is deleted too:", *_at_most_a_page_of(self.by_event)])


def digest_of(warning: str) -> str:
    """What stands for a warning, so that agreeing to it is agreeing to no later loss."""
    return hashlib.sha256(warning.encode()).hexdigest()


def losses_of_undoing(actor: Actor, batch: Batch) -> Losses:
    """What undoing would delete. If this person cannot undo the import, the reasons are raised instead."""
    if isinstance(actor, User) and not actor.uploads.filter(batch=batch).exists():
        raise PermissionDenied
    reports = batch.events.count()
    if Reach.of(actor).events().filter(batch=batch).count() < reports:
        raise ValidationError(
            "You no longer have charge of all of its events, so you cannot undo it. "
            f"Whoever runs the server can, with “pse undo_import {batch.pk}”."
        )
    work = work_on(batch)
    obstacles = _by_event(piece for piece in work if piece.stands_in_the_way)
    if obstacles:
        opening = "It cannot be undone while other things rest on these events:"
        raise ValidationError([opening, *_at_most_a_page_of(obstacles)])
    return Losses(reports, _by_event(work))


def undo_upload(*, user: User, upload: Upload, agreed_to: str) -> None:
    """Undo the import of a file that was uploaded in the browser."""
    if upload.batch is None:
        raise NothingChangedError("This import has added nothing, so there is nothing to undo.")
    undo_import(actor=user, batch=upload.batch, agreed_to=agreed_to)


@transaction.atomic
def undo_import(*, actor: Actor, batch: Batch, agreed_to: str) -> None:
    """`agreed_to` is the digest of the warning that the person has read."""
    if not Batch.objects.select_for_update().filter(pk=batch.pk, published=True).first():
        raise NothingChangedError("This import has been undone already.")
    warning = losses_of_undoing(actor, batch).warning
    confirm(warning, confirmed=agreed_to == digest_of(warning))
    _unlink_from_other_events(actor, batch)
    Batch.objects.filter(pk=batch.pk).update(published=False)
    Upload.objects.filter(batch=batch).update(state=Upload.State.UNDOING)
    audit.record(actor, "batch.undone", batch)
    counters.advance(VOTES)  # The votes on its events stop teaching the weights.
    record_change(batch=batch)


def _unlink_from_other_events(actor: Actor, batch: Batch) -> None:
    """Those events then lose the harm and the tags which they had from the import."""
    originals = list(Event.objects.filter(duplicates__batch=batch).exclude(batch=batch).distinct())
    if not originals:
        return
    # This comes before `changing`, which would otherwise follow up each report as an event of its own.
    batch.events.filter(duplicate_of__in=originals).update(duplicate_of=None)
    with changing(*originals, by=None):
        for original in originals:
            audit.record(actor, "event.linked", original, detail="Unlinked a report whose import was undone.")


def _by_event(work: Iterable[Work]) -> list[str]:
    """A line for each event, which lists its work."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for piece in work:
        counts[piece.reference][piece.kind] += piece.count
    lines = []
    for reference in sorted(counts):
        kinds = [_with_count(kind, count) for kind, count in sorted(counts[reference].items())]
        lines.append(f"Event {reference}: {'; '.join(kinds)}.")
    return lines


def _with_count(kind: str, count: int) -> str:
    return f"{kind} ({count:,})" if count else kind


def _at_most_a_page_of(lines: list[str]) -> list[str]:
    left_out = len(lines) - MOST_EVENTS_NAMED
    if left_out <= 0:
        return lines
    return [*lines[:MOST_EVENTS_NAMED], f"And the like on {left_out:,} more events."]
