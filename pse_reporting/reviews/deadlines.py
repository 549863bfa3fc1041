"""Deadlines, from rules that an administrator edits."""

from collections.abc import Collection
from datetime import date, timedelta

import numpy as np
from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event, Harm
from pse_reporting.events.visibility import require_sight
from pse_reporting.reviews.models import Deadline, DeadlineRule
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import catalogue

_HARM_ORDER = Harm.values[:-1]
Kind = DeadlineRule.Kind


def due_date(rule: DeadlineRule, start: date) -> date:
    if not rule.working_days:
        return start + timedelta(days=rule.days)
    installation = Installation.current()
    week = [day not in installation.weekend for day in range(7)]
    # From a day off the count starts at the working day before, so one working day from Sunday is Monday.
    due = np.busday_offset(
        start, rule.days, "backward" if rule.days else "forward", week, installation.holidays
    )
    return date.fromisoformat(str(due))


def _applies(rule: DeadlineRule, event: Event) -> bool:
    if rule.least_harm and event.harm not in _HARM_ORDER[_HARM_ORDER.index(rule.least_harm) :]:
        return False
    if rule.kind == Kind.DISCLOSURE and event.affected not in ("", "patient"):
        return False
    terms, wanted = catalogue(), rule.terms.all()
    held = {above for term_id in event.term_ids() for above in terms.ancestors(terms.terms[term_id])}
    return not wanted or any(terms.current(term.pk) in held for term in wanted)


def refresh_deadlines(event: Event, aware_on: date) -> None:
    """A clock starts when a rule first applies.

    A deadline that is met, or whose rule was edited, stays as it is.
    """
    deadlines = {deadline.rule_id: deadline for deadline in event.deadlines.all()}
    for rule in DeadlineRule.objects.prefetch_related("terms"):
        deadline = deadlines.get(rule.pk)
        if not (rule.active and event.is_counted and _applies(rule, event)):
            if deadline and not deadline.done_on:
                deadline.delete()
            continue
        if deadline is None:
            deadline, _ = Deadline.objects.get_or_create(
                event=event, rule=rule, defaults={"due_on": due_date(rule, aware_on)}
            )
        if rule.kind in (Kind.TRIAGE, Kind.CLOSE):
            deadline.done_on = event.triaged_on if rule.kind == Kind.TRIAGE else event.closed_on
            deadline.save()


@transaction.atomic
def record_deadline(
    *, user: User, deadline: Deadline, done_on: date | None, note: str, version: int | None = None
) -> None:
    """Record a disclosure or an outside report. With no date, it is owed again. Notes add up."""
    require_sight(user, deadline.event)
    if not deadline.is_recorded_by_hand:
        raise ValidationError("This deadline follows the event's status.")
    editing.claim(event := deadline.event, version)
    event.version += 1
    event.save()
    deadline.refresh_from_db()
    deadline.done_on, deadline.note = done_on, "\n".join(dict.fromkeys(filter(None, [deadline.note, note])))
    deadline.full_clean()
    deadline.save()
    detail = f"{deadline.rule}: {f'done on {done_on}' if done_on else 'not done'}. {note}"
    audit.record(user, "deadline.recorded", deadline.event, detail=detail)


@transaction.atomic
def save_rule(*, administrator: Actor, rule: DeadlineRule, terms: Collection[Term] = ()) -> None:
    require(administrator, Permission.ADMINISTER)
    rule.full_clean()
    rule.save()
    rule.terms.set(terms)
    audit.record(administrator, "rule.saved", rule)


def add_starter_rules(administrator: Actor) -> None:
    """Examples, to be checked against local law and policy."""
    for name, kind, least_harm, days in [
        ("First look", Kind.TRIAGE, "", 3),
        ("Tell the patient or family", Kind.DISCLOSURE, Harm.MODERATE, 10),
        ("Tell the board", Kind.OUTSIDE, Harm.SEVERE, 3),
    ]:
        rule = DeadlineRule(name=name, kind=kind, least_harm=least_harm, days=days, working_days=True)
        save_rule(administrator=administrator, rule=rule)
    if devices := Term.objects.filter(code="ST68", label="Devices and equipment"):
        rule = DeadlineRule(
            name="Report the device to its maker or regulator",
            kind=Kind.OUTSIDE,
            least_harm=Harm.SEVERE,
            days=10,
            working_days=True,
        )
        save_rule(administrator=administrator, rule=rule, terms=devices)
