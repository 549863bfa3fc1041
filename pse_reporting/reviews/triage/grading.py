"""Changing an event's harm. The reporter's own grade stays on the report."""

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.harm import harm_to_act_on, is_graded, is_serious, is_worse, own_grade, worst
from pse_reporting.events.models import SERIOUS_HARMS, Event, Harm, Message, Source
from pse_reporting.events.people.following import (
    accept_lower_grades,
    follow_harm,
    has_a_lower_grade,
    require_one_person,
)
from pse_reporting.events.reporters.conversation import reports_with_a_reporter, send_message
from pse_reporting.events.scales.in_use import harm_in_a_sentence
from pse_reporting.events.visibility import scope_of
from pse_reporting.reviews.triage import alerts
from pse_reporting.reviews.triage.handling import handling

REASON_NEEDED = "Say why the harm has changed. The reporter will see it."


def grade_harm(user: User, event: Event, harm: str, reason: str, *, is_officer: bool) -> None:
    """For use within `handling`. The grade is the whole event's, so no linked report stays worse."""
    require_one_person(event, "harm")
    _require_a_reason(event, reason)
    if is_officer:
        accept_grades(user, event)
    follow_harm(event, harm, is_officer=is_officer)
    _regrade(user, event, harm, reason, is_officer=is_officer)
    for linked in Event.objects.filter(duplicate_of=event):
        if is_worse(linked.harm, than=harm):
            follow_harm(linked, harm, is_officer=is_officer)
            # The reason was written for the event's own reporter.
            _regrade(user, linked, harm, "", is_officer=is_officer)


def take_own_grade(user: User, event: Event, grade: str, reason: str, *, is_officer: bool) -> None:
    """For use within `handling`. A linked report may tell of someone else, so it keeps its own harm."""
    if grade == own_grade(event):
        return
    harm = worst(grade, *Event.objects.filter(duplicate_of=event).values_list("harm", flat=True))
    if harm != event.harm:
        _require_a_reason(event, reason)
        _regrade(user, event, harm, reason, is_officer=is_officer)
    event.own_harm = None if grade == harm else grade
    event.harm_graded_by = Source.REVIEWER
    event.save(update_fields=["own_harm", "harm_graded_by"])


def _require_a_reason(event: Event, reason: str) -> None:
    if is_graded(event.harm) and not reason.strip():
        raise ValidationError({"reason": REASON_NEEDED})


def _regrade(user: User, event: Event, harm: str, reason: str, *, is_officer: bool) -> None:
    old_grade = event.harm
    if not is_officer and is_serious(event) and is_worse(harm_to_act_on(event), than=harm):
        event.unaccepted_harm = harm_to_act_on(event)
    event.own_harm = None
    event.harm_graded_by = Source.REVIEWER
    event.was_graded_serious |= harm in SERIOUS_HARMS
    editing.apply(user, event, {"harm": harm}, reason)
    if is_graded(old_grade):
        new_label = event.get_harm_display() or "not graded"
        text = f"From “{Harm(old_grade).label}” to “{new_label}”. {reason}".strip()
        for report in reports_with_a_reporter([event]):
            send_message(report, author=user, kind=Message.Kind.REGRADED, text=text)


def accept_lower_grade(*, officer: User, event: Event, version: int | None = None) -> None:
    """Agree with a manager who graded serious harm down, so that the lower grade now decides all."""
    with handling(officer, event, version, as_officer=True):
        if not (event.unaccepted_harm or has_a_lower_grade(event)):
            raise editing.NothingChangedError("No lower grade is waiting to be accepted.")
        detail = "Accepted a person's lower grade."
        if event.unaccepted_harm:
            detail = (
                f"Accepted the lower grade, {harm_in_a_sentence(event.harm) if event.harm else 'ungraded'}."
            )
        audit.record(officer, "grade.accepted", event, detail=detail)
        accept_grades(officer, event)
        event.version += 1
        event.save()


def accept_grades(officer: User, event: Event) -> None:
    """An officer has now weighed the harm."""
    if answers_for_counted_event(officer, event):
        alerts.acknowledge(officer, event.counted_as)
        accept_lower_grades(event)
    event.people.update(unaccepted_harm="")
    event.unaccepted_harm = ""


def answers_for_counted_event(officer: User, event: Event) -> bool:
    """A linked report's page shows only its own harm, so a step there cannot settle a worse one."""
    counted = event.counted_as
    shows_the_worst = not is_worse(harm_to_act_on(counted), than=harm_to_act_on(event))
    return shows_the_worst and scope_of(officer).oversees(counted)
