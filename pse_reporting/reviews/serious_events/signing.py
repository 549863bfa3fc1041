"""Signing the tracker for the board, and opening what was signed."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import scope_of
from pse_reporting.reviews.models import SignedRow, SignedTracker
from pse_reporting.reviews.serious_events.progress import Part
from pse_reporting.reviews.serious_events.tracker import Row, reported_to, tracker


def digest_of(rows: Sequence[Row]) -> str:
    """Stands for the rows as they were shown, so that nobody signs what they have not read."""
    return hashlib.sha256(repr(list(rows)).encode()).hexdigest()


@transaction.atomic
def sign_tracker(*, officer: User, digest: str, confirmed: bool = False) -> SignedTracker:
    """An officer signs for the events that they oversee."""
    require(officer, Permission.REVIEW)
    # A redaction under way must finish first, or its words would come back in the signed copy.
    event_ids = [row.event_id for row in tracker(officer) if row.event_id]
    list(Event.objects.filter(pk__in=event_ids).order_by("pk").select_for_update())
    shown = tracker(officer)
    if digest != digest_of(shown):
        raise editing.EditConflictError("The tracker now stands as below. Read it, then sign again.")
    rows = [row for row in shown if row.event_id]
    editing.confirm(_warning(rows), confirmed=confirmed)
    signed = SignedTracker.objects.create(signed_by=officer)
    SignedRow.objects.bulk_create(
        SignedRow(
            tracker=signed,
            event_id=row.event_id,
            day=row.day,
            unit=row.unit,
            harm=row.harm,
            summary=row.summary,
            progress=[asdict(part) for part in row.parts],
        )
        for row in rows
    )
    audit.record(officer, "tracker.signed", signed)
    return signed


def _warning(rows: Sequence[Row]) -> str:
    warning = "What you sign is kept as it stands, and cannot be changed or withdrawn."
    without_summary = [row for row in rows if not row.summary]
    if without_summary:
        warning += f" Events without a summary: {len(without_summary)} of {len(rows)}."
    return warning


def signed_trackers(user: User) -> QuerySet[SignedTracker]:
    require(user, Permission.READ_BOARD_PACK)
    return SignedTracker.objects.select_related("signed_by")


def signed_rows(user: User, signed: SignedTracker) -> list[Row]:
    """As they stood, but only those of the events that this person may know of today."""
    require(user, Permission.READ_BOARD_PACK)
    scope = scope_of(user)
    rows = []
    for stored in signed.rows.filter(event__in=reported_to(scope, uncounted=True)).select_related("event"):
        row = Row(
            reference=stored.event.reference,
            harm=stored.harm,
            summary=stored.summary,
            parts=[Part(**part) for part in stored.progress],
            event_id=stored.event_id,
            day=stored.day,
            unit=stored.unit,
        )
        rows.append(row if scope.oversees(stored.event) else row.without_details())
    return rows
