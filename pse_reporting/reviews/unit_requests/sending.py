"""Sending an alert or a lesson to units, taking their answers, and reminding those that are late."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError, claim, confirm
from pse_reporting.days import day_label
from pse_reporting.events.models import Lesson
from pse_reporting.events.visibility import managing
from pse_reporting.jobs.failures import carrying_on
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.models import Notice
from pse_reporting.notices.notifying import notify
from pse_reporting.reviews.unit_requests.listing import IS_OWED, about, requests_visible_to, units_to_send_to
from pse_reporting.reviews.unit_requests.models import Subject, UnitAnswer, UnitRequest


@dataclass(frozen=True)
class Sent:
    """The units of which the officer should be told."""

    unmanaged: list[Unit]
    passed_over: list[Unit]  # Nothing was new to these.


@transaction.atomic
def send_to_units(
    *,
    officer: User,
    subject: Subject,
    units: Collection[Unit],
    due_on: date,
    instruction: str = "",
    confirmed: bool = False,
) -> Sent:
    """A unit that has finished is asked again only if the instruction is a new one."""
    require(officer, Permission.REVIEW)
    if not set(units) <= set(units_to_send_to(officer)):
        raise PermissionDenied
    if due_on < today():
        raise ValidationError({"due_on": "Give today or a later day."})
    _lock_if_open(subject)
    stored = UnitRequest.objects.filter(**about(subject)).select_related("unit")
    earlier = {request.unit_id: request for request in stored}
    requests = [earlier.get(unit.pk) or UnitRequest(unit=unit, **about(subject)) for unit in units]
    wanted = [request for request in requests if _is_news_to(request, instruction, due_on)]
    if not wanted:
        raise NothingChangedError("Each of these units has it already. Give a new instruction to ask again.")
    warnings = list(_warnings_about(wanted, due_on))
    if warnings:
        confirm(" ".join(warnings), confirmed=confirmed)

    unmanaged = []
    for request in wanted:
        _renew(request, officer, instruction, due_on)
        if not _tell_managers(request):
            unmanaged.append(request.unit)
    audit.record(officer, f"{subject._meta.model_name}.sent_to_units", subject)
    return Sent(unmanaged, passed_over=[request.unit for request in requests if request not in wanted])


def _is_news_to(request: UnitRequest, instruction: str, due_on: date) -> bool:
    if request.pk is None or instruction not in ("", request.instruction):
        return True
    return not request.is_finished and due_on != request.due_on


def _warnings_about(requests: Collection[UnitRequest], due_on: date) -> Iterator[str]:
    """Whoever only meant to add units must not undo an answer, or excuse a late unit, unawares."""
    earlier = [request for request in requests if request.pk]
    finished = sum(request.is_finished for request in earlier)
    if finished:
        yield f"{units_have(finished)} finished under another instruction, and will be asked again."
    moved = sum(not request.is_finished and request.due_on != due_on for request in earlier)
    if moved:
        yield f"{units_have(moved)} it already, with another due day. That will move to {day_label(due_on)}."


def units_have(count: int) -> str:
    return "One unit has" if count == 1 else f"{count:,} units have"


def _renew(request: UnitRequest, officer: User, instruction: str, due_on: date) -> None:
    if request.is_finished:
        request.set_answer_aside()
    request.instruction = instruction or request.instruction
    request.sent_by = officer
    request.sent_on = request.sent_on or today()
    request.due_on = due_on
    request.times_sent += 1
    request.save()


def _tell_managers(request: UnitRequest) -> bool:
    """Returns False if the unit has none."""
    kind = _kind_of(request.subject)
    if request.times_sent == 1:
        text = f"Your unit has been sent {kind}, and owes an answer."
    else:
        text = f"The instruction or the due day has changed for {kind} that your unit was sent."
    managers = _managers_of(request)
    key = f"request {request.pk} {request.times_sent}"
    notify(managers, key, text, _link_to(request), urgent=_is_urgent(request.subject))
    return bool(managers)


@transaction.atomic
def answer_request(
    *, user: User, request: UnitRequest, answer: str, note: str, times_sent: int | None = None
) -> None:
    """For the unit's manager, or for an officer on its behalf. `times_sent` is the one that they saw."""
    if not requests_visible_to(user).filter(pk=request.pk).exists():
        raise PermissionDenied
    _lock_if_open(request.subject)
    if answer == UnitAnswer.NOT_RELEVANT and not note.strip():
        raise ValidationError({"note": "Say why it does not apply."})
    claim(request, version=None)
    if times_sent not in (None, request.times_sent):
        raise ValidationError("It has just been sent again. Read what it asks now, then save your answer.")
    if (answer, note) == (request.answer, request.note):
        raise NothingChangedError
    request.set_answer_aside()
    request.answer = answer
    request.note = note
    request.answered_by = user
    request.answered_on = today()
    request.save()
    audit.record(user, "request.answered", request, ["answer", "note"])
    _tell_sender_if_all_have_finished(request, but_not=user)


@transaction.atomic
def withdraw_request(*, officer: User, request: UnitRequest) -> None:
    """For a unit that was sent it by mistake."""
    require(officer, Permission.REVIEW)
    if not requests_visible_to(officer).filter(pk=request.pk).exists():
        raise PermissionDenied
    claim(request, version=None)
    if not UnitRequest.objects.filter(UnitRequest.WAS_NEVER_ANSWERED, pk=request.pk).exists():
        raise ValidationError("The unit has answered, so this must be kept.")
    withdraw_notices_of([request])
    audit.record(officer, "request.withdrawn", request)
    request.delete()


def withdraw_notices_of(requests: Iterable[UnitRequest]) -> None:
    Notice.objects.filter(path__in=[_link_to(request).path() for request in requests]).delete()


def chase_requests(day: date) -> None:
    """Once for each due day, the managers and the sender are told."""
    late = UnitRequest.objects.filter(IS_OWED, due_on__lt=day)
    for request in late.select_related("safety_alert", "lesson", "sent_by"):
        with carrying_on("chasing a unit", request.pk):
            subject = request.subject
            text = f"Your unit's answer to {_kind_of(subject)} is overdue."
            notify(
                _managers_of(request), f"late request {request.pk} {request.due_on}", text, _link_to(request)
            )
            _tell_sender(request, f"late {request.due_on}", f"Answers to {_kind_of(subject)} are overdue.")


def _lock_if_open(subject: Subject) -> None:
    claim(subject, version=None)
    if isinstance(subject, Lesson):
        if not subject.published_on:
            raise ValidationError("The lesson is a draft. An officer must publish it first.")
    elif subject.closed_on:
        raise ValidationError("The alert is closed. An officer must reopen it first.")


def _tell_sender_if_all_have_finished(request: UnitRequest, *, but_not: User) -> None:
    from_the_same_sender = UnitRequest.objects.filter(sent_by=request.sent_by, **about(request.subject))
    if request.sent_by != but_not and not from_the_same_sender.filter(IS_OWED).exists():
        text = f"Every unit has answered {_kind_of(request.subject)} that you sent."
        sendings = sum(from_the_same_sender.values_list("times_sent", flat=True))
        _tell_sender(request, f"answered {sendings}", text)


def _tell_sender(request: UnitRequest, key: str, text: str) -> None:
    subject = request.subject
    page = Page.LESSON if isinstance(subject, Lesson) else Page.SAFETY_ALERT
    notify([request.sent_by], f"{page.name} {subject.pk} {key}", text, Link(page, subject.pk))


def _managers_of(request: UnitRequest) -> list[User]:
    return list(User.objects.filter(managing([request.unit_id]), is_active=True).distinct())


def _link_to(request: UnitRequest) -> Link:
    return Link(Page.UNIT_REQUEST, request.pk)


def _kind_of(subject: Subject) -> str:
    return "a lesson" if isinstance(subject, Lesson) else "a safety alert"


def _is_urgent(subject: Subject) -> bool:
    """A recall cannot wait for the daily digest."""
    return not isinstance(subject, Lesson)
