"""Preparing a meeting's pack, freezing it and recording what was decided.

`privacy` checks the words for identifiers, and then calls the two functions that store them.
"""

from datetime import date

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.insights.briefings.document import About, Document
from pse_reporting.insights.briefings.meeting_sight import document_of, is_officer_for, overseen_unit_ids
from pse_reporting.insights.briefings.places import Place
from pse_reporting.insights.briefings.storing import content_of, entries_of
from pse_reporting.insights.models import FrozenEntry, Meeting
from pse_reporting.insights.periods import Period
from pse_reporting.reviews.models import Action, Review


def new_meeting(officer: User, period: Period, place: Place) -> Meeting:
    """One that is not yet saved."""
    meeting = Meeting(since=period.since, until=period.until, site=place.site, is_limited=bool(place.units))
    meeting.unit_ids = sorted(unit.pk for unit in place.units) or overseen_unit_ids(officer)
    return meeting


def require_officer_for(user: User, meeting: Meeting) -> None:
    require(user, Permission.REVIEW)
    if not is_officer_for(user, meeting):
        raise PermissionDenied


@transaction.atomic
def store_meeting(
    *, officer: User, meeting: Meeting, name: str, meets_on: date, commentary: str, version: int | None
) -> Meeting:
    require_officer_for(officer, meeting)
    if meeting.pk:
        _claim_unfrozen(meeting, version)
    meeting.name = name
    meeting.meets_on = meets_on
    meeting.commentary = commentary
    _save(officer, meeting, "meeting.prepared")
    return meeting


@transaction.atomic
def store_decisions(*, officer: User, meeting: Meeting, decisions: str, version: int | None) -> None:
    require_officer_for(officer, meeting)
    _claim(meeting, version)
    if not meeting.frozen_at:
        raise ValidationError("Freeze the pack first, so that the decisions stay beside what was seen.")
    if decisions == meeting.decisions:
        raise editing.NothingChangedError
    meeting.decisions = decisions
    _save(officer, meeting, "meeting.decided")


@transaction.atomic
def freeze_pack(*, officer: User, meeting: Meeting, version: int | None, confirmed: bool = False) -> None:
    require_officer_for(officer, meeting)
    _claim_unfrozen(meeting, version)
    draft = document_of(officer, meeting)
    editing.confirm(_warning(meeting, draft), confirmed=confirmed)
    # A redaction under way must finish first, or its words would come back in the frozen copy.
    _lock_what_it_tells_of(draft)
    document = document_of(officer, meeting)
    meeting.content = content_of(document)
    meeting.frozen_at = timezone.now()
    meeting.frozen_by = officer
    FrozenEntry.objects.bulk_create(entries_of(document, meeting))
    _save(officer, meeting, "meeting.frozen")


@transaction.atomic
def discard_meeting(*, officer: User, meeting: Meeting, confirmed: bool = False) -> None:
    require_officer_for(officer, meeting)
    _claim_unfrozen(meeting, version=None)
    editing.confirm("This draft and its commentary will be deleted.", confirmed=confirmed)
    audit.record(officer, "meeting.discarded", meeting)
    meeting.delete()


def _claim(meeting: Meeting, version: int | None) -> None:
    editing.claim(meeting, None)
    if version is not None and version != meeting.version:
        raise editing.EditConflictError("Read it as it now stands, then try again.")


def _claim_unfrozen(meeting: Meeting, version: int | None) -> None:
    editing.claim(meeting, None)
    if meeting.frozen_at:
        raise ValidationError("This pack is frozen. Only its decisions can still be recorded.")
    _claim(meeting, version)


def _save(officer: User, meeting: Meeting, verb: str) -> None:
    meeting.version += 1
    meeting.clean_fields()
    meeting.save()
    audit.record(officer, verb, meeting)


def _warning(meeting: Meeting, document: Document) -> str:
    warning = (
        "The pack will be kept as it stands, for officers and executives. It cannot be changed or withdrawn."
    )
    if meeting.is_limited and not meeting.site:
        warning += " It names its units, so executives will learn where its serious events happened."
    tracked = document.tracker.entries
    without_summary = [entry for entry in tracked if not entry.words]
    if without_summary:
        warning += f" Serious events without a summary: {len(without_summary)} of {len(tracked)}."
    return warning


def _lock_what_it_tells_of(document: Document) -> None:
    entries = [entry for table in document.every_table() for entry in table.entries]
    for about, model in ((About.EVENT, Event), (About.REVIEW, Review), (About.ACTION, Action)):
        ids = [entry.key for entry in entries if entry.key and entry.about == about]
        list(model._base_manager.filter(pk__in=ids).order_by("pk").select_for_update().values_list("pk"))
