"""The outside reports that an officer may work on."""

from datetime import date

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from pse_reporting.accounts.models import User
from pse_reporting.events.visibility import is_among, overseen_by
from pse_reporting.reviews.models import Deadline, DeadlineRule, OutsideReport

REPORT_TO = "Report to "  # A body that an officer names gets a rule whose name starts so.


def outside_deadlines(officer: User) -> QuerySet[Deadline]:
    """Those that have gone, and those that are owed. A linked or set-aside report owes none."""
    deadlines = Deadline.objects.filter(rule__kind=DeadlineRule.Kind.OUTSIDE)
    sent = deadlines.filter(is_among(overseen_by(officer, uncounted=True))).exclude(done_on=None)
    of_counted_events = deadlines.filter(is_among(overseen_by(officer)))
    return (sent | of_counted_events).select_related("rule", "outside_report", "event__unit__site")


def outside_deadlines_between(officer: User, since: date, until: date) -> QuerySet[Deadline]:
    """One counts on the day that it went, or until then on the day that it is due."""
    dated = outside_deadlines(officer).alias(day=Coalesce("done_on", "due_on"))
    return dated.filter(day__range=(since, until)).order_by("day", "pk")


def report_of(deadline: Deadline) -> OutsideReport:
    """It is unsaved if nobody has worked on it yet, and then starts from a linked report's."""
    stored: OutsideReport | None = getattr(deadline, "outside_report", None)
    if stored:
        return stored
    of_linked_reports = OutsideReport.objects.filter(deadline__event__duplicate_of=deadline.event_id)
    begun = of_linked_reports.filter(deadline__rule=deadline.rule_id).first()
    if begun:
        return OutsideReport(deadline=deadline, body=begun.body, form=begun.form)
    return OutsideReport(deadline=deadline, body=deadline.rule.name.removeprefix(REPORT_TO))


def known_bodies() -> list[str]:
    """Those that have been named before."""
    names = DeadlineRule.objects.filter(kind=DeadlineRule.Kind.OUTSIDE).values_list("name", flat=True)
    return sorted({name.removeprefix(REPORT_TO) for name in names if name.startswith(REPORT_TO)})
