"""Grading an event, correcting it, and moving it from new to closed."""

from collections.abc import Collection, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.attention import priority
from pse_reporting.events.changes import record_change
from pse_reporting.events.conversation import tell_reporters
from pse_reporting.events.models import SERIOUS_HARMS, Annotation, Event, Harm, Message, Source, Status
from pse_reporting.events.visibility import require_oversight, require_sight, scope_of
from pse_reporting.notices.actions import notify
from pse_reporting.reviews.deadlines import refresh_deadlines
from pse_reporting.reviews.models import Alert, SavedFilter
from pse_reporting.reviews.routing import managers_of, officers_of, readers_of

GRADES = ("harm", "actual_severity", "potential_severity", "likelihood")
FACTS = ("unit", "occurred_on", "occurred_at", "approximate", "kind", "affected")


@transaction.atomic
def update_event(
    *, user: User, event: Event, changes: Mapping[str, Any], version: int | None = None, reason: str = ""
) -> None:
    """Change grades, facts, `status` or `assignee`. The reporter's own answers stay on the report."""
    editing.claim(event, version)
    require_sight(user, event)
    changes = {name: value for name, value in changes.items() if getattr(event, name) != value}
    is_officer, harm_before = scope_of(user).oversees(event), event.harm
    if not is_officer and set(changes) & set(FACTS):
        raise PermissionDenied
    regraded = "harm" in changes and harm_before not in ("", Harm.UNKNOWN)
    if regraded and not reason.strip():
        raise ValidationError({"reason": "Say why the harm has changed. The reporter will see it."})
    if changes.get("status") == Status.CLOSED:
        _check_closing(event, changes.get("harm", harm_before), is_officer=is_officer)
    editing.apply(user, event, changes, reason)
    if changes.get("assignee") and event.assignee not in readers_of(event):
        raise ValidationError({"assignee": f"{event.assignee} cannot see this event."})
    if changes.get("status") == Status.WITH_MANAGER and not managers_of(event):
        raise ValidationError("No manager can see this event, so it stays with the safety officers.")

    if "unit" in changes:
        _swap_unit_terms(user, event)
    if "harm" in changes:
        event.harm_graded_by = Source.REVIEWER
        event.was_graded_serious |= event.harm in SERIOUS_HARMS
    if "status" in changes:
        event.triaged_on = event.triaged_on or today()
        event.closed_on = today() if event.status == Status.CLOSED else None
    event.priority, event.has_reply = priority(event), event.has_reply and not changes
    event.save()
    if regraded:
        text = f"From “{Harm(harm_before).label}” to “{event.get_harm_display() or 'not graded'}”. {reason}"
        if scope_of(user).sees(event):
            tell_reporters(author=user, event=event, text=text, kind=Message.Kind.REGRADED, linked=False)
    if "assignee" in changes or changes.get("status") == Status.WITH_MANAGER:
        handed_to = [
            each for each in ([event.assignee] if event.assignee else managers_of(event)) if each != user
        ]
        path = reverse("triage", args=[event.pk])
        notify(handed_to, f"handed {event.pk} {event.version}", "An event has been handed to you.", path)
    if changes:
        settle(event)


def settle(event: Event) -> None:
    """After any change that deadlines, alerts or the index may follow from."""
    if event.is_live:
        refresh_deadlines(
            event, today() if event.deadlines.exists() or event.batch_id else event.filed_on or today()
        )
    record_change(event.pk)


def _check_closing(event: Event, harm: str, *, is_officer: bool) -> None:
    # What it was reported or once graded as counts too, or a manager could grade it down and close it.
    graded = {
        harm,
        event.harm,
        *(report.harm for each in [event, *event.duplicates.all()] for report in each.reports.all()),
    }
    if not is_officer and (event.was_graded_serious or graded & set(SERIOUS_HARMS)):
        raise ValidationError("Only a safety officer can close an event with moderate harm or worse.")
    if not is_officer and harm in ("", Harm.UNKNOWN):
        raise ValidationError({"harm": "Grade the harm before closing, or leave it to a safety officer."})


def _swap_unit_terms(user: User, event: Event) -> None:
    current = event.annotations.filter(removed_at=None)
    current.filter(source=Source.UNIT).update(removed_at=timezone.now(), removed_by=user)
    terms = event.unit.terms.exclude(axis__in=current.values("term__axis")) if event.unit else []
    Annotation.objects.bulk_create(Annotation(event=event, term=term, source=Source.UNIT) for term in terms)


@transaction.atomic
def set_aside(*, officer: User, event: Event, reason: str) -> None:
    """Stop counting a test or a mistake. With no reason, it counts again."""
    require_oversight(officer, event)
    editing.claim(event, None)
    if reason and event.duplicates.exists():
        raise ValidationError("Other reports are linked to this one. Unlink them first.")
    editing.apply(officer, event, {"set_aside": reason})
    settle(event)


@transaction.atomic
def exclude_people(
    *, officer: User, event: Event, add: Collection[User] = (), remove: Collection[User] = ()
) -> None:
    """Keep the event from people who were involved in it, whatever their role."""
    require_oversight(officer, event)
    editing.claim(event, None)
    editing.apply(officer, event, {"excluded": {*event.excluded.all(), *add} - set(remove)})
    if not officers_of(event):
        raise ValidationError("At least one safety officer must be left to see the event.")
    if event.assignee in add:
        editing.apply(officer, event, {"assignee": None})
    if event.duplicate_of and add:
        exclude_people(officer=officer, event=event.duplicate_of, add=add)
    settle(event)


@transaction.atomic
def acknowledge_alert(*, officer: User, event: Event) -> None:
    require_oversight(officer, event)
    if Alert.objects.filter(event=event, acknowledged_by=None).update(
        acknowledged_by=officer, deputy_at=None
    ):
        audit.record(officer, "alert.acknowledged", event, detail="Acknowledged the alert.")


def save_filter(*, user: User, name: str, query: str) -> SavedFilter:
    SavedFilter(user=user, name=name, query=query).full_clean()
    return SavedFilter.objects.update_or_create(user=user, name=name, defaults={"query": query})[0]
