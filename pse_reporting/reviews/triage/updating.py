"""Grading an event, correcting it, and moving it from new to closed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Annotation, Event, Source, Status
from pse_reporting.events.people.following import follow_affected
from pse_reporting.events.questions.checking import Sent
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.tagging import retag_event
from pse_reporting.reviews.answers.answering import store_handlers_answers
from pse_reporting.reviews.triage import alerts
from pse_reporting.reviews.triage.grading import answers_for_counted_event, grade_harm
from pse_reporting.reviews.triage.handling import handling
from pse_reporting.reviews.triage.life_cycle import is_in_review
from pse_reporting.reviews.triage.messaging import add_note, write_to_reporter
from pse_reporting.reviews.triage.restricting import require_an_officer
from pse_reporting.reviews.triage.routing import Team
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.unit_terms import terms_given_by

GRADES = ("harm", "actual_severity", "potential_severity", "likelihood")
FACTS = ("unit", "occurred_on", "occurred_at", "approximate", "kind", "affected")
NOT_COUNTED = "This report is linked to another event or set aside. Nothing was saved or sent."


class Then(StrEnum):
    """What becomes of an event that has been looked at."""

    CLOSE = "close"
    HAND_OVER = "hand-over"
    KEEP = "keep"
    PASS_UP = "pass-up"  # To the safety officers.
    RESPOND = "respond"  # It is kept, and its response is chosen next.
    SAVE = "save"  # It stays where it is.


@dataclass(frozen=True)
class FirstLook:
    """All that the triage screen decides at once."""

    then: Then | None
    harm: str = ""
    reason: str = ""
    message: str = ""
    finding: str = ""
    add_terms: Collection[Term] = ()
    remove_terms: Collection[Term] = ()
    answers: Sent = field(default_factory=dict)


def update_event(
    *,
    user: User,
    event: Event,
    changes: Mapping[str, Any],
    version: int | None = None,
    reason: str = "",
    confirmed: bool = False,
) -> bool:
    """Change grades, facts, `status` or `assignee`. Returns whether any of them was different."""
    with handling(user, event, version, confirmed=confirmed) as scope:
        return _change(user, scope, event, changes, reason)


@transaction.atomic
def triage_event(*, user: User, event: Event, look: FirstLook, version: int | None = None) -> None:
    with handling(user, event) as scope:
        if not event.is_standing:
            raise ValidationError(NOT_COUNTED)
        editing.claim(event, version)
        retag_event(user=user, event=event, add=look.add_terms, remove=look.remove_terms)
        if look.message:
            write_to_reporter(author=user, event=event, text=look.message)
        if look.finding:
            add_note(author=user, event=event, text=look.finding)
        changes = _changes_for(look.then, user, scope, event)
        changes["harm"] = look.harm or event.harm
        _change(user, scope, event, changes, look.reason)
        store_handlers_answers(user, event, look.answers)
        _mark_as_read(event, scope)
    if scope.oversees(event):
        alerts.acknowledge(user, event)


def _changes_for(then: Then | None, user: User, scope: Scope, event: Event) -> dict[str, Any]:
    if then in (None, Then.SAVE):
        return {}
    if then == Then.CLOSE:
        return {"status": Status.CLOSED}
    if then == Then.HAND_OVER:
        _require_a_manager(event)
        changes: dict[str, Any] = {"status": Status.WITH_MANAGER, "assignee": None}
    elif then == Then.PASS_UP:
        if not Team.around(event).officers_of(event):
            raise ValidationError("No safety officer can see this event, so it stays with you.")
        changes = {"status": Status.WITH_OFFICER, "assignee": None}
    else:
        status = Status.WITH_OFFICER if scope.oversees(event) else Status.WITH_MANAGER
        changes = {"status": status, "assignee": user}
    if is_in_review(event):
        changes["status"] = Status.IN_REVIEW
    return changes


def move_on(*, user: User, event: Event, then: Then, version: int | None = None) -> bool:
    """The last part of triage alone, for many events at once. Returns whether it changed anything."""
    with handling(user, event, version) as scope:
        return _change(user, scope, event, _changes_for(then, user, scope, event), "")


def _change(user: User, scope: Scope, event: Event, wanted: Mapping[str, Any], reason: str) -> bool:
    """For use within `handling`. Returns whether any of the wanted values was different."""
    changes = {name: value for name, value in wanted.items() if getattr(event, name) != value}
    if not changes:
        return False
    is_officer = scope.oversees(event)
    if not is_officer and changes.keys() & set(FACTS):
        raise PermissionDenied
    _check_move(event, changes)
    _mark_as_read(event, scope)
    if "harm" in changes:
        grade_harm(user, event, changes.pop("harm"), reason, is_officer=is_officer)
    if "affected" in changes:
        follow_affected(event, changes["affected"])
    if event.arose_on and changes.get("unit") == event.arose_on:
        changes["arose_on"] = None  # It now arose where it was found.
    editing.apply(user, event, changes)
    if "unit" in changes:
        _swap_unit_terms(user, event)
        if event.officers_only:
            require_an_officer(event)
    _check_it_has_a_reader(event, changes)
    return True


def _check_it_has_a_reader(event: Event, changes: Mapping[str, Any]) -> None:
    """Whoever it has just been given to must be able to see it."""
    if changes.get("assignee") and not Team.around(event).sees(event.assignee_id, event):
        raise ValidationError(
            {"assignee": f"It cannot be assigned to {event.assignee}. Choose someone else."}
        )
    if changes.get("status") == Status.WITH_MANAGER:
        _require_a_manager(event)


def _check_move(event: Event, changes: Mapping[str, Any]) -> None:
    if not event.is_standing and changes.keys() & {"status", "assignee"}:
        raise ValidationError(NOT_COUNTED)
    goes_to_someone = changes.get("status") in (Status.NEW, Status.WITH_MANAGER, Status.WITH_OFFICER)
    if event.is_open and goes_to_someone and is_in_review(event):
        raise ValidationError({"status": "It stays in review until its review is signed off."})


def _require_a_manager(event: Event) -> None:
    if not Team.around(event).managers_of(event):
        raise ValidationError("No manager can see this event, so it stays with the safety officers.")


def _mark_as_read(event: Event, scope: Scope) -> None:
    """A manager's step does not answer for news that is waiting for an officer."""
    if not event.is_standing or (event.awaits_officer and not scope.oversees(event)):
        return
    counted_together(event).update(has_reply=False, awaits_officer=False)
    event.refresh_from_db(fields=["has_reply", "awaits_officer"])


def _swap_unit_terms(user: User, event: Event) -> None:
    """The old unit's terms go, and the new unit's fill the axes that nobody has tagged."""
    current = event.annotations.filter(removed_at=None)
    current.filter(source=Source.UNIT).update(removed_at=timezone.now(), removed_by=user)
    tagged_axis_ids = set(current.values_list("term__axis", flat=True))
    terms = [term for term in terms_given_by(event.unit) if term.axis_id not in tagged_axis_ids]
    Annotation.objects.bulk_create(Annotation(event=event, term=term, source=Source.UNIT) for term in terms)


def set_aside(*, officer: User, event: Event, reason: str, version: int | None = None) -> bool:
    """Stop counting a test or a mistake. With no reason, it counts again. Returns whether that was new."""
    with handling(officer, event, version, as_officer=True):
        if reason and counted_together(event).count() > 1:
            raise ValidationError("It is linked to another report. Undo the link first.")
        return bool(editing.apply(officer, event, {"set_aside": reason}))


def acknowledge_alert(*, officer: User, event: Event, version: int | None = None) -> bool:
    """Returns whether the alert was still waiting."""
    with handling(officer, event, version, as_officer=True):
        return answers_for_counted_event(officer, event) and alerts.acknowledge(officer, event.counted_as)
