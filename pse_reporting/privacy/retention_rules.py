"""Setting the retention rules, and applying them each night."""

from datetime import timedelta

from django.db import transaction

from pse_reporting.accounts.models import Role, User, today
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.events.models import HoldOnEverything
from pse_reporting.jobs.leases import work_through
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.retention import delete_old_lone_actions, delete_old_searches, delete_some_expired

DAYS_OF_GRACE = 7


@transaction.atomic
def save_retention(*, administrator: Actor, rules: Retention, hold_everything: bool) -> None:
    """Nothing is deleted for a week, in which the officers can object or place holds."""
    require(administrator, Permission.ADMINISTER)
    rules.starts_on = today() + timedelta(days=DAYS_OF_GRACE)
    rules.full_clean()
    rules.save()
    if hold_everything:
        HoldOnEverything.objects.get_or_create(pk=1)
    else:
        HoldOnEverything.objects.all().delete()
    detail = "Hold everything." if hold_everything else _in_words(rules)
    audit.record(administrator, "retention.saved", rules, detail=detail)
    if (rules.years or rules.serious_years) and not hold_everything:
        _warn_officers(rules)


def _warn_officers(rules: Retention) -> None:
    text = f"From {rules.starts_on:%d %b %Y}, old events will be deleted unless on legal hold."
    officers = User.objects.with_role(Role.OFFICER)
    expiring_events = Link(Page.EVENT_LIST, query={"expiring": "1"})
    notify(officers, f"retention {rules.starts_on}", text, expiring_events, urgent=True)


def _in_words(rules: Retention) -> str:
    return f"Keep serious events for {_period(rules.serious_years)}, and others for {_period(rules.years)}."


def _period(years: int | None) -> str:
    return f"{years} years" if years else "ever"


def apply_retention() -> None:
    work_through("retention", lambda: today().toordinal(), _delete_expired)


def _delete_expired(last_day: int, day: int) -> int:
    """One slice. It returns the day that is done, which stays the last one while more is due."""
    rules = Retention.current()
    if not rules.starts_on or rules.starts_on > today():
        return day
    if delete_some_expired(rules):
        return last_day
    delete_old_searches(rules)
    delete_old_lone_actions(rules)
    return day
