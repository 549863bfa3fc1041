"""The worker's part: routing new events, alerts, deadlines, escalation and verdicts."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from pse_reporting.accounts.models import Installation, Role, User, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.models import Event, Harm, Message, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import work_through
from pse_reporting.notices.actions import notify
from pse_reporting.reviews.deadlines import refresh_deadlines
from pse_reporting.reviews.effects import outcome_of, recurrences
from pse_reporting.reviews.models import Action, Alert, Deadline
from pse_reporting.reviews.planning import ACTIONS
from pse_reporting.reviews.routing import handlers_of, officers_of

DAYS_BEFORE_ESCALATING = 7
_CHANGES_A_SLICE = 100


def route_events() -> None:
    work_through("routing", lambda: counters.value(CHANGES), _route_slice)
    _call_deputy()


def chase_and_judge() -> None:
    work_through("chasing", lambda: today().toordinal(), _chase)
    work_through("verdicts", lambda: today().toordinal() + counters.value(ACTIONS), _judge)


def _route_slice(start: int, end: int) -> int:
    end = min(end, start + _CHANGES_A_SLICE)
    event_ids, batches = changed_between(start, end, edits_only=True)
    events = visible_to(OPERATOR)
    event_ids += events.filter(batch__in=batches, status__in=Status.open()).values_list("pk", flat=True)
    for pk in event_ids:
        with transaction.atomic():
            if (event := events.select_for_update(of=["self"]).filter(pk=pk).first()) and event.is_live:
                _route(event)
    return end


def _route(event: Event) -> None:
    path = reverse("triage", args=[event.pk])
    refresh_deadlines(
        event, today() if event.deadlines.exists() or event.batch_id else event.filed_on or today()
    )
    if event.batch_id and not event.version:
        return  # an import sends no mail
    if event.status == Status.NEW:
        notify(handlers_of(event), f"new {event.pk}", "A new event is in your inbox.", path)
    if event.harm in (Harm.SEVERE, Harm.DEATH) and event.status != Status.CLOSED:
        wait = timedelta(minutes=Installation.current().alert_minutes)
        Alert.objects.get_or_create(event=event, defaults={"deputy_at": timezone.now() + wait})
        notify(
            officers_of(event), f"alert {event.pk}", "An event needs a safety officer now.", path, urgent=True
        )
    replies = Message.objects.filter(
        report__event__in=[event, *event.duplicates.all()], kind=Message.Kind.FROM_REPORTER
    )
    if event.has_reply and (reply := replies.last()):
        notify(handlers_of(event), f"reply {reply.pk}", "A reporter has replied.", path)
    if event.status != Status.CLOSED and recurrences(OPERATOR, [event])[event.pk]:
        notify(
            officers_of(event), f"again {event.pk}", "An event has recurred despite a completed action.", path
        )


def _call_deputy() -> None:
    """The administrators stand in where no deputy is named."""
    for alert in Alert.objects.filter(deputy_at__lte=timezone.now()).select_related("event"):
        deputy = Installation.current().deputy
        named = (
            [deputy] if deputy and deputy.is_active else User.objects.filter(grants__role=Role.ADMINISTRATOR)
        )
        with transaction.atomic():
            if alert.event.is_counted and alert.event.status != Status.CLOSED:
                text = "No safety officer has acknowledged an urgent alert. Please reach one now."
                notify(named, f"deputy {alert.pk}", text, reverse("notices"), urgent=True)
            Alert.objects.filter(pk=alert.pk).update(deputy_at=None)


def _chase(start: int, end: int) -> int:
    day = today()
    for deadline in Deadline.objects.filter(done_on=None, due_on__lt=day).select_related("event__unit"):
        people = [*handlers_of(deadline.event), *officers_of(deadline.event)]
        notify(
            people,
            f"late {deadline.pk}",
            "A deadline has passed.",
            reverse("event", args=[deadline.event_id]),
        )
    actions = Action.objects.filter(dropped=False).select_related("owner", "review__lead")
    for action in actions.filter(done_on=None, due_on__lt=day):
        path, key = reverse("action", args=[action.pk]), f"{action.pk} {action.due_on}"
        notify([action.owner], f"overdue {key}", "An action of yours is overdue.", path)
        if (day - action.due_on).days >= DAYS_BEFORE_ESCALATING or not action.owner.is_active:
            notify(
                _overseers(action),
                f"escalated {key}",
                "An action is well overdue, or has lost its owner.",
                path,
            )
    for action in actions.filter(done_on__isnull=False, checked_on=None, check_on__lte=day):
        path = reverse("action", args=[action.pk])
        notify(
            _overseers(action),
            f"check {action.pk} {action.check_on}",
            "It is time to check that an action worked.",
            path,
        )
    return end


def _overseers(action: Action) -> set[User]:
    return {action.review.lead} | set.intersection(*(set(officers_of(e)) for e in action.review.events.all()))


def _judge(start: int, end: int) -> int:
    for action in Action.objects.select_related("review").prefetch_related("terms", "units"):
        outcome = outcome_of(action, OPERATOR)
        verdict = outcome.effect.verdict if outcome else Action().verdict
        Action.objects.filter(pk=action.pk).exclude(verdict=verdict).update(verdict=verdict)
    return end
