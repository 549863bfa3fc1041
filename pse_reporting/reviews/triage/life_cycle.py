"""An event is open, closed, linked or set aside. All that follows from a change is worked out here.

Every step, from a page, the API, a review, a reporter or the worker, makes its change inside `changing`.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.changes import record_change
from pse_reporting.events.harm import harm_to_act_on, is_graded, is_serious, is_worse
from pse_reporting.events.linking import counted_together, derive_facts, lock_with_linked
from pse_reporting.events.models import Event, Message, Status
from pse_reporting.events.people.following import accept_lower_grades, hides_an_ungraded_person
from pse_reporting.events.priority import priority
from pse_reporting.events.reporters.conversation import first_thanks, reports_with_a_reporter, send_message
from pse_reporting.events.routes.models import Referral
from pse_reporting.events.scales.in_use import serious_harm_in_a_sentence
from pse_reporting.jobs import counters
from pse_reporting.matching.feedback.weights import VOTES
from pse_reporting.reviews.answers.asking import check_required_answers
from pse_reporting.reviews.duties.following import follow_duties
from pse_reporting.reviews.investigations.leading import minding_leads, withdraw_review_notices
from pse_reporting.reviews.investigations.sight import reviews_drawing_on
from pse_reporting.reviews.models import ChosenResponse, Review, Upgrade
from pse_reporting.reviews.notifying import administrators, tell, tell_outsiders, withdraw_notices
from pse_reporting.reviews.routes.following import follow_rules, tell_specialists
from pse_reporting.reviews.routes.rules import Rules
from pse_reporting.reviews.triage import alerts, good_care
from pse_reporting.reviews.triage.marked_terms import follow_marks
from pse_reporting.reviews.triage.routing import Team, needs_officer

CLOSING_MESSAGE = "We have finished looking into this report, and have closed it. You can still add to it."


@dataclass(frozen=True)
class _Before:
    """What an event was, so that what has changed can be told."""

    version: int
    status: str
    is_open: bool
    counts_as_closed: bool
    is_set_aside: bool
    is_good_care: bool
    is_in_review: bool
    harm: str
    has_lower_grade: bool
    handlers: set[int]
    readers: set[int]
    last_message_id: int


@contextmanager
def changing(*events: Event, by: User | None, confirmed: bool = False) -> Iterator[None]:
    """Lock and reload the events. When the caller has changed them, bring about all that follows.

    `by` is None for a reporter and for the worker, whose steps leave no audit row: it would have a time.
    `confirmed` lets the change take a review from its lead.
    """
    with transaction.atomic():
        given = {event.pk: event for event in events}
        members = _lock_together(given)
        team = Team.around(*members)
        before = {member.pk: _as_it_is(member, team) for member in members}
        reviews = reviews_drawing_on([member.pk for member in members]).select_related("lead")
        with minding_leads(reviews, by=by, confirmed=confirmed) if by else nullcontext():
            yield
        for member in members:
            member.refresh_from_db()
        changed_ids = [member.pk for member in members if derive_facts(member)]
        referrals = {member.pk: _route_by_subject(member, before[member.pk], by) for member in members}
        team = Team.around(*members)
        for member in members:
            _follow(member, before[member.pk], by, team)
            tell_specialists(member, referrals[member.pk])
        for member in members:
            if by and _counts_as_closed(member) and not before[member.pk].counts_as_closed:
                _tell_of_closing(member, before[member.pk], by)
        changed_ids += [member.pk for member in members if member.version != before[member.pk].version]
        if changed_ids:
            record_change(*sorted(set(changed_ids)))


def catch_up(event: Event) -> None:
    """Bring about what follows from a change that was made elsewhere, such as filing or losing a role."""
    with changing(event, by=None):
        pass


def _lock_together(given: dict[int, Event]) -> list[Event]:
    """Lock the events and all that are linked with them. The caller's own objects stand for theirs."""
    locked = lock_with_linked(Event.objects.filter(pk__in=given))
    members = {member.pk: member for member in locked}
    for event in given.values():
        event.refresh_from_db()
        was_linked_while_waiting = event.duplicate_of_id and event.duplicate_of_id not in members
        if was_linked_while_waiting:
            return _lock_together(given)
    members.update(given)
    return list(members.values())


def _as_it_is(event: Event, team: Team) -> _Before:
    messages = Message.objects.filter(report__event=event)
    return _Before(
        version=event.version,
        status=event.status,
        is_open=event.is_open,
        counts_as_closed=_counts_as_closed(event),
        is_set_aside=bool(event.set_aside),
        is_good_care=event.is_good_care,
        is_in_review=is_in_review(event),
        harm=harm_to_act_on(event),
        has_lower_grade=bool(event.unaccepted_harm),
        handlers=team.handlers_of(event) if event.is_open else set(),
        readers=team.readers_of(event),
        last_message_id=messages.aggregate(last=Max("pk"))["last"] or 0,
    )


def _route_by_subject(event: Event, before: _Before, actor: User | None) -> list[Referral]:
    """To the officers and the specialists, while it is open or being closed. Returns the new referrals."""
    if not event.is_standing or not (event.is_open or before.is_open):
        return []
    follow_marks(event, actor)
    return follow_rules(event, Rules())


def _follow(event: Event, before: _Before, actor: User | None, team: Team) -> None:
    _withdraw_notices_from_lost_readers(event, before, team)
    _follow_good_care(event, before, actor, team)
    if event.duplicate_of_id:
        return  # The event that it counts as is followed too, and stands for it.

    has_got_worse = is_serious(event) and is_worse(harm_to_act_on(event), than=before.harm)
    has_been_graded_down = bool(event.unaccepted_harm) and not before.has_lower_grade
    is_being_finished = before.is_open and not event.is_open
    is_restored = (before.is_set_aside or before.is_good_care) and event.is_counted
    if has_got_worse or (is_restored and is_serious(event)):
        Upgrade.objects.get_or_create(event=event, day=today())
    if has_got_worse:
        _lapse_no_further_review(event, actor)
    if actor and (has_got_worse or has_been_graded_down):
        _outdate_open_pages(event, actor)

    if is_being_finished and actor:
        _finish(event, actor, team)
    elif not event.is_open and (has_got_worse or _has_unanswered_news(event)):
        _set(event, actor, status=Status.NEW, set_aside="")
    if event.is_open:
        _place(event, before, actor, team)
    _keep_dates_and_priority(event, before, actor)

    if event.is_open or has_got_worse:
        alerts.keep_alert(event)
    if is_being_finished and actor and actor.pk in team.officers_of(event):
        alerts.acknowledge(actor, event)
    if _needs_its_deadlines_refreshed(event, before, actor):
        follow_duties(event, actor, team.officers_of(event))
    if event.is_open:
        _tell_handlers(event, before, actor, team)
    if bool(event.set_aside) != before.is_set_aside or event.is_good_care != before.is_good_care:
        counters.advance(VOTES)  # The votes on it stop teaching the weights, or start again.


def _follow_good_care(event: Event, before: _Before, actor: User | None, team: Team) -> None:
    if event.is_good_care and not before.is_good_care:
        good_care.check_it_may_become_good_care(event)
    if event.is_good_care and not (actor and actor.pk in team.officers_of(event)):
        good_care.send_new_harm_to_an_officer(event, harm_before=before.harm)
    if before.is_good_care and before.counts_as_closed and event.is_counted:
        _set(event, actor, status=Status.NEW)  # Nobody has yet looked at it as an incident.


def _withdraw_notices_from_lost_readers(event: Event, before: _Before, team: Team) -> None:
    readers = team.readers_of(event)
    if before.readers - readers:
        withdraw_notices(event, but_for=readers)
        for review in reviews_drawing_on([event.pk]):
            withdraw_review_notices(review)
        for action in event.actions.all():
            withdraw_notices(action, but_for={*readers, action.owner_id})


def _has_unanswered_news(event: Event) -> bool:
    return event.has_reply or event.awaits_officer or bool(event.unaccepted_harm)


def _needs_its_deadlines_refreshed(event: Event, before: _Before, actor: User | None) -> bool:
    """A closed precedent that only joins a review owes nothing under a rule that was made since."""
    is_closed_and_untouched = actor is not None and not event.is_open and event.version == before.version
    return event.is_counted and event.is_live and not is_closed_and_untouched


def _lapse_no_further_review(event: Event, actor: User | None) -> None:
    """It was decided of a lesser event."""
    lapsed, _ = ChosenResponse.objects.filter(event=event, kind=ChosenResponse.NO_REVIEW).delete()
    if lapsed and actor:  # Without one, the time could trace an anonymous reporter.
        detail = "“No further review” has lapsed, since the harm is worse than when it was chosen."
        audit.record(actor, "event.response_chosen", event, detail=detail)


def _outdate_open_pages(event: Event, actor: User) -> None:
    """Whoever is about to close the event, acknowledge it or sign off its review has not seen this grade."""
    event.version += 1
    event.save(update_fields=["version"])
    for review in event.reviews.filter(signed_off_on=None).select_for_update(of=["self"]):
        review.version += 1
        review.save(update_fields=["version"])
        detail = f"{event} is now graded “{event.get_harm_display() or 'not graded'}”."
        audit.record(actor, "review.event_regraded", review, detail=detail)


def _set(event: Event, actor: User | None, **changes: Any) -> None:
    """Without an actor it leaves no audit row, whose time could give a reporter away."""
    if actor:
        editing.apply(actor, event, changes)
        return
    if any(getattr(event, name) != value for name, value in changes.items()):
        for name, value in changes.items():
            setattr(event, name, value)
        event.version += 1
        event.save()


def is_in_review(event: Event) -> bool:
    return Review.objects.filter(events=event, signed_off_on=None).exists()


def _finish(event: Event, actor: User, team: Team) -> None:
    """The event has just been closed or set aside."""
    if event.is_good_care:
        good_care.check_it_may_close(event, by_officer=actor.pk in team.officers_of(event))
    if actor.pk not in team.officers_of(event):
        check_manager_may_close(event)
    if not event.set_aside:
        check_required_answers(event)
    counted_together(event).update(has_reply=False, awaits_officer=False)
    accept_lower_grades(event)
    event.refresh_from_db()


def check_manager_may_close(event: Event) -> None:
    if is_serious(event):
        raise ValidationError(
            f"Only a safety officer can close an event with {serious_harm_in_a_sentence()}."
        )
    if event.safeguarding_concern and event.awaits_officer:
        raise ValidationError("This may be a safeguarding concern, so a safety officer must see it first.")
    if event.marked_term:
        raise ValidationError(f"Only a safety officer can close an event that may be “{event.marked_term}”.")
    if needs_officer(event):
        raise ValidationError("Only a safety officer can close this event, since a reply is waiting for one.")
    if is_in_review(event):
        raise ValidationError("Only a safety officer can close an event while it is in a review.")
    if not (is_graded(event.harm) or event.is_good_care):
        raise ValidationError({"harm": "Grade the harm before closing, or leave it to a safety officer."})
    if hides_an_ungraded_person(event) and not event.is_good_care:
        raise ValidationError("Grade each person's harm before closing, or leave it to a safety officer.")


def _counts_as_closed(event: Event) -> bool:
    """As its reporter sees it: a linked report is closed when the event that it counts as is."""
    counted = Event.objects.filter(pk=event.duplicate_of_id or event.pk)
    return counted.filter(status=Status.CLOSED, set_aside="").exists()


def _tell_of_closing(event: Event, before: _Before, actor: User) -> None:
    """In standard words, unless the step has written its own."""
    for report in reports_with_a_reporter([event]):
        just_sent = report.messages.filter(pk__gt=before.last_message_id).exclude(kind=Message.Kind.REGRADED)
        if not just_sent.exists():
            text = first_thanks(report) or CLOSING_MESSAGE
            send_message(report, author=actor, kind=Message.Kind.UPDATE, text=text)


def _place(event: Event, before: _Before, actor: User | None, team: Team) -> None:
    """Keep an open event's assignee and status true."""
    if event.assignee_id and not team.sees(event.assignee_id, event):
        _set(event, actor, assignee=None)
    if is_in_review(event):
        _set(event, actor, status=Status.IN_REVIEW)
    elif event.status == Status.WITH_MANAGER and not team.managers_of(event):
        _set(event, actor, status=Status.WITH_OFFICER)
    elif event.status == Status.IN_REVIEW and before.is_in_review:
        _set(event, actor, status=_resting_status(event, team))


def _resting_status(event: Event, team: Team) -> Status:
    """That of an open event which has been read, and is in no review."""
    if event.assignee_id in team.officers_of(event) or not team.managers_of(event):
        return Status.WITH_OFFICER
    return Status.WITH_MANAGER


def _keep_dates_and_priority(event: Event, before: _Before, actor: User | None) -> None:
    if event.status != before.status:
        event.closed_on = today() if event.status == Status.CLOSED else None
        if actor and not event.triaged_on:
            event.triaged_on = today()
    event.priority = priority(event)
    event.save(update_fields=["closed_on", "triaged_on", "priority"])


def _tell_handlers(event: Event, before: _Before, actor: User | None, team: Team) -> None:
    handlers = team.handlers_of(event)
    others = handlers - {actor.pk} if actor else handlers
    key = f"handed {event.pk} {event.version}"
    if event.unaccepted_harm and not before.has_lower_grade:
        text = "A manager has graded serious harm down. Please accept that, or grade it yourself."
        tell(others & team.officers_of(event), event, key, text)
    if not before.is_open:
        tell(others, event, key, "An event is open again, and is in your inbox.")
    else:
        tell(others - before.handlers, event, key, "An event has been handed to you.")
    if not handlers or (needs_officer(event) and not team.officers_of(event)):
        tell_outsiders(
            administrators(),
            f"no officer {event.pk}",
            "A report is waiting that no safety officer may read. Please appoint another officer.",
        )
