"""Deadlines, from rules that an administrator edits."""

from datetime import date, timedelta

import numpy as np
from django.db.models import QuerySet

from pse_reporting.accounts.models import Installation, today
from pse_reporting.accounts.permissions import OPERATOR, Actor
from pse_reporting.events.harm import harm_to_act_on, is_worse
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.models import Deadline, DeadlineRule
from pse_reporting.taxonomy.catalogue import catalogue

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
    if rule.least_harm and is_worse(rule.least_harm, than=harm_to_act_on(event)):
        return False
    if rule.kind == Kind.DISCLOSURE and event.affected not in ("", "patient"):
        return False
    terms = catalogue()
    wanted = rule.terms.all()
    held = {above for term_id in event.term_ids() for above in terms.ancestors(terms.terms[term_id])}
    return not wanted or any(terms.current(term.pk) in held for term in wanted)


def refresh_deadlines(event: Event) -> None:
    """A clock starts when a rule first applies, to the event or to a report that is linked to it.

    A deadline that is met, or whose rule was edited, stays as it is.
    """
    deadlines = {deadline.rule_id: deadline for deadline in event.deadlines.all()}
    aware_on = today() if deadlines or event.batch_id else event.filed_on or today()
    of_linked = list(Deadline.objects.filter(event__duplicate_of=event).select_related("rule"))
    for rule in DeadlineRule.objects.prefetch_related("terms"):
        deadline = deadlines.get(rule.pk)
        theirs = [each for each in of_linked if each.rule_id == rule.pk]
        is_met_already = any(each.done_on and each.is_recorded_by_hand for each in theirs)
        if not rule.active or is_met_already or not _applies(rule, event):
            if deadline and not deadline.done_on:
                deadline.delete()
            continue
        if deadline is None:
            due_on = min([due_date(rule, aware_on), *(each.due_on for each in theirs)])
            deadline = Deadline.objects.create(event=event, rule=rule, due_on=due_on)
        if rule.kind in (Kind.TRIAGE, Kind.CLOSE):
            deadline.done_on = event.triaged_on if rule.kind == Kind.TRIAGE else event.closed_on
            deadline.save()


def deadlines_of(event: Event) -> QuerySet[Deadline]:
    """Nothing is owed for a report while it is linked or set aside."""
    deadlines = event.deadlines.select_related("rule")
    return deadlines if event.is_counted else deadlines.exclude(done_on=None)


def owed_deadlines(actor: Actor) -> QuerySet[Deadline]:
    """On closed events too. A linked or set-aside report's keep their dates, in case it counts again."""
    owed = Deadline.objects.filter(done_on=None, event__in=visible_to(actor))
    return owed.select_related("rule", "event__unit")


def owed_duties(actor: Actor) -> QuerySet[Deadline]:
    """The disclosures and outside reports, which closing an event does not meet."""
    return owed_deadlines(actor).filter(rule__kind__in=[Kind.DISCLOSURE, Kind.OUTSIDE])


def still_owed_in_words(event: Event) -> str:
    """For whoever has closed an event, which meets none of its duties."""
    names = [str(duty.rule) for duty in owed_duties(OPERATOR).filter(event=event)]
    if event.is_open or not names:
        return ""
    return f"Still owed, and listed under Duties: {'; '.join(names)}."
