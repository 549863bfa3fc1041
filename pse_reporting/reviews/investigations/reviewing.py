"""Starting a review, and changing its events and findings."""

from collections.abc import Collection, Mapping
from datetime import date
from operator import attrgetter
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.linking import lock_with_linked
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import scope_of
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.limits import EVENTS_A_REVIEW
from pse_reporting.reviews.investigations.leading import minding_leads, withdraw_review_notices
from pse_reporting.reviews.investigations.responding import note_review_as_response
from pse_reporting.reviews.investigations.sections import write_sections
from pse_reporting.reviews.investigations.sight import oversees_review, sees_review
from pse_reporting.reviews.investigations.teams import change_team, check_change_of_kind
from pse_reporting.reviews.investigations.templates import usual_due_day
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.taxonomy.models import Term


def lock_review(
    user: User, review: Review, version: int | None = None, *, even_if_signed: bool = False
) -> None:
    """Lock and reload the review, and refuse unless the user may change it."""
    lock_with_linked(review.events.all())
    editing.claim(review, version)
    if not sees_review(user, review):
        raise PermissionDenied
    if review.signed_off_on and not even_if_signed:
        raise ValidationError("This review is signed off. A safety officer can reopen it.")


@transaction.atomic
def start_review(
    *,
    user: User,
    title: str,
    kind: str,
    events: Collection[Event],
    team: str = "",
    lead: User | None = None,
    members: Collection[User] = (),
    due_on: date | None = None,
    reason: str = "",
) -> Review:
    """The user leads it, unless they name a `lead`. The `reason` says why this response was chosen."""
    require(user, Permission.READ_EVENTS)
    review = Review(title=title, kind=kind, team=team, lead=user, started_on=today())
    review.due_on = due_on or usual_due_day(kind, review.started_on)
    review.full_clean()
    review.save()
    counted = _counted(user, review, events)
    with changing(*counted, by=user):
        _set_timeline_sources(review, counted)
        review.events.set(counted)
        note_review_as_response(user, counted, kind, reason)
    audit.record(user, "review.started", review, detail="Started the review.")
    change_team(user, review, lead=lead or user, members=members)
    review.former_leads.clear()  # To start it for someone else is not to have led it.
    return review


@transaction.atomic
def update_review(
    *, user: User, review: Review, changes: Mapping[str, Any], version: int | None, confirmed: bool = False
) -> bool:
    """Returns whether anything was different."""
    lock_review(user, review, version)
    changes = dict(changes)
    lead = changes.pop("lead", review.lead)
    members = changes.pop("members", review.members.all())
    is_same_team = lead == review.lead and set(members) == set(review.members.all())
    # The answers are to the headings that the user saw, so they go in before any change of kind.
    has_new_answers = write_sections(user, review, changes.pop("sections", {}))
    has_new_details = _change_details(user, review, changes, confirmed=confirmed)
    if not is_same_team:
        change_team(user, review, lead=lead, members=members)
    return has_new_answers or has_new_details or not is_same_team


def _change_details(user: User, review: Review, changes: dict[str, Any], *, confirmed: bool) -> bool:
    kind = changes.get("kind", review.kind)
    check_change_of_kind(user, review, kind)
    due_on = changes.get("due_on", review.due_on)
    is_cleared = review.due_on and not due_on
    if is_cleared or (
        kind != review.kind and due_on in (None, usual_due_day(review.kind, review.started_on))
    ):
        changes["due_on"] = usual_due_day(kind, review.started_on)
    if "findings" in changes:
        _note_who_wrote_the_findings(user, review, changes["findings"])
    if "events" in changes:
        return _apply_with_new_events(user, review, changes, confirmed=confirmed)
    return bool(editing.apply(user, review, changes))


@transaction.atomic
def add_factor(*, user: User, review: Review, factor: Term) -> None:
    """The contributing factors that it has already stay."""
    lock_review(user, review)
    editing.apply(user, review, {"factors": [*review.factors.all(), factor]})


def _note_who_wrote_the_findings(user: User, review: Review, findings: str) -> None:
    if findings == review.findings:
        return
    is_officer = oversees_review(user, review)
    if review.findings_by_officer and not is_officer:
        message = "A safety officer wrote these findings, so only an officer can change them."
        raise ValidationError({"findings": message})
    review.findings_by_officer = is_officer and bool(findings.strip())


def _apply_with_new_events(
    user: User, review: Review, changes: Mapping[str, Any], *, confirmed: bool
) -> bool:
    covered = set(review.events.all())
    wanted = _counted(user, review, changes["events"])
    removed = {event.counted_as for event in covered} - wanted
    if removed and review.lead != user and not oversees_review(user, review):
        raise ValidationError({"events": "Only its lead or a safety officer can take an event out of it."})
    joining_or_leaving = covered.symmetric_difference(wanted)
    with minding_leads([review], by=user, confirmed=confirmed), changing(*joining_or_leaving, by=user):
        _set_timeline_sources(review, wanted)
        review.former_events.add(*(covered - wanted))
        changed = editing.apply(user, review, {**changes, "events": wanted})
        note_review_as_response(user, wanted - covered, review.kind, reason="")
    withdraw_review_notices(review)
    return bool(changed)


def _counted(user: User, review: Review, events: Collection[Event]) -> set[Event]:
    """A linked report stands for the event that it counts as, so that a pair is reviewed once."""
    if not 1 <= len(events) <= EVENTS_A_REVIEW:
        raise ValidationError({"events": f"Choose 1 to {EVENTS_A_REVIEW} events."})
    scope = scope_of(user)
    covered = {event.counted_as for event in review.events.all()}
    counted = set()
    for event in events:
        event.refresh_from_db()
        if not scope.sees(event.counted_as):
            raise PermissionDenied
        # They could otherwise show it to a team of their own, and keep it once they had left the first.
        if event.counted_as not in covered and not scope.without_review_teams().sees(event.counted_as):
            message = f"You see {event} only as one of a review's team, so you cannot put it in another."
            raise ValidationError({"events": message})
        if event.counted_as not in covered and not scope.sees_by_role(event.counted_as):
            raise ValidationError(
                {"events": f"You see {event} as a specialist. Ask an officer to review it."}
            )
        counted.add(event.counted_as)
    return counted


def _set_timeline_sources(review: Review, events: set[Event]) -> None:
    """Have the worker draft the timeline from these events, and from no others."""
    review.accounts.exclude(event=None).exclude(event__in=events).delete()
    for event in sorted(events - set(review.events.all()), key=attrgetter("pk")):
        if event.is_good_care:
            raise ValidationError({"events": f"{event} is good care, and not an event to review."})
        if event.set_aside:
            raise ValidationError({"events": f"{event} is set aside. Count it again first."})
        review.accounts.create(event=event, day=event.day)
    transaction.on_commit(wake_worker)
