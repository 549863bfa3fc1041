"""Setting an event's deadlines from the rules, and listing those that are still owed."""

from datetime import date, timedelta

import numpy as np
from django.db.models import F, QuerySet

from pse_reporting.accounts.models import Installation, today
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.harm import harm_to_act_on, is_worse
from pse_reporting.events.linking import with_its_linked_reports
from pse_reporting.events.models import Event
from pse_reporting.events.people.patients import harm_to_patients
from pse_reporting.events.tag_lists import terms_covering
from pse_reporting.events.visibility import is_among, visible_to
from pse_reporting.reviews.models import DUTY_KINDS, Deadline, DeadlineRule, OutsideReport
from pse_reporting.taxonomy.catalogue import catalogue

Kind = DeadlineRule.Kind
_DAYS_A_WEEK = 7


def due_date(rule: DeadlineRule, start: date) -> date:
    if not rule.working_days:
        return start + timedelta(days=rule.days)
    return working_days_after(start, rule.days)


def working_days_after(start: date, days: int) -> date:
    installation = Installation.current()
    is_working_day = [day not in installation.weekend for day in range(_DAYS_A_WEEK)]
    # From a day off the count starts at the working day before, so one working day from Sunday is Monday.
    due = np.busday_offset(
        start,
        days,
        roll="backward" if days else "forward",
        weekmask=is_working_day,
        holidays=installation.holidays,
    )
    return date.fromisoformat(str(due))


def _has_harmed_a_patient(event: Event, least_harm: str) -> bool:
    harm = harm_to_patients(event)
    return harm is not None and not is_worse(least_harm, than=harm)


def rule_applies(rule: DeadlineRule, event: Event) -> bool:
    if rule.least_harm and is_worse(rule.least_harm, than=harm_to_act_on(event)):
        return False
    if rule.kind == Kind.DISCLOSURE and not _has_harmed_a_patient(event, rule.least_harm):
        return False
    if rule.kind == Kind.DISCLOSURE and event.arose_outside:
        return False  # Candour is owed by the organisation whose care it was.
    rule_terms = rule.terms.all()
    if not rule_terms:
        return True
    terms = catalogue()
    covering_terms = terms_covering(event, terms)
    return any(terms.current(term.pk) in covering_terms for term in rule_terms)


def refresh_deadlines(event: Event) -> list[str]:
    """A clock starts when a rule first applies, to the event or to a report that is linked to it.

    A deadline that is met, or whose rule was edited, stays as it is.
    Returns the names of the duties that have lapsed without being met.
    """
    deadlines = {deadline.rule_id: deadline for deadline in event.deadlines.all()}
    # The first clocks of a filed report run from its filing. Any others run from today.
    clock_starts_on = today()
    if event.filed_on and not deadlines and not event.batch_id:
        clock_starts_on = event.filed_on
    of_linked_reports = list(Deadline.objects.filter(event__duplicate_of=event).select_related("rule"))
    rules_taken_up = _rules_taken_up_by_an_officer(event)

    lapsed = []
    for rule in DeadlineRule.objects.prefetch_related("terms"):
        deadline = deadlines.get(rule.pk)
        inherited = [linked for linked in of_linked_reports if linked.rule_id == rule.pk]
        is_met_already = any(linked.done_on and linked.is_recorded_by_hand for linked in inherited)
        is_owed = rule.pk in rules_taken_up or (rule.active and rule_applies(rule, event))
        has_its_own_sheet = hasattr(deadline, "outside_report")
        if (is_met_already and not has_its_own_sheet) or not is_owed:
            if deadline and not deadline.done_on:
                deadline.delete()
                if rule.kind in DUTY_KINDS and not is_met_already:
                    lapsed.append(str(rule))
            continue
        if deadline is None:
            due_days = [due_date(rule, clock_starts_on), *(linked.due_on for linked in inherited)]
            deadline = Deadline.objects.create(event=event, rule=rule, due_on=min(due_days))
        if rule.kind not in DUTY_KINDS:
            deadline.done_on = event.triaged_on if rule.kind == Kind.TRIAGE else event.closed_on
            deadline.save()
    return lapsed


def _rules_taken_up_by_an_officer(event: Event) -> set[int]:
    """An outside report that she has added or worked on stays owed until she withdraws it."""
    reports = OutsideReport.objects.filter(deadline__event__in=with_its_linked_reports(event))
    return set(reports.values_list("deadline__rule", flat=True))


def duties_of(event: Event) -> QuerySet[Deadline]:
    """Its disclosures and outside reports, with those that are still owed first."""
    duties = event.deadlines.filter(rule__kind__in=DUTY_KINDS)
    return duties.order_by(F("done_on").asc(nulls_first=True), "pk")


def deadlines_of(event: Event) -> QuerySet[Deadline]:
    """Nothing is owed for a report while it is linked or set aside."""
    deadlines = event.deadlines.select_related("rule")
    return deadlines if event.is_counted else deadlines.exclude(done_on=None)


def owed_deadlines(actor: Actor) -> QuerySet[Deadline]:
    """Closed events can owe them too. A linked or set-aside report owes none, but keeps their dates."""
    owed = Deadline.objects.filter(is_among(visible_to(actor)), done_on=None)
    return owed.select_related("rule", "event__unit")


def owed_duties(actor: Actor) -> QuerySet[Deadline]:
    """The disclosures and outside reports, which closing an event does not meet."""
    return owed_deadlines(actor).filter(rule__kind__in=DUTY_KINDS)
