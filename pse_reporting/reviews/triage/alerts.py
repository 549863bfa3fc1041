"""Death and severe harm alert the officers at once, and the deputy if none of them answers.

A safeguarding concern or a marked term is sent to the officers at once too.
"""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from pse_reporting.accounts.models import Installation, User
from pse_reporting.audit import log as audit
from pse_reporting.events.harm import URGENT_HARMS, harm_to_act_on, is_worse
from pse_reporting.events.models import Event
from pse_reporting.jobs.failures import carrying_on
from pse_reporting.reviews.models import Alert
from pse_reporting.reviews.notifying import administrators, tell, tell_outsiders
from pse_reporting.reviews.triage.routing import Team

CALLING_THE_DEPUTY = "calling the deputy"


def unacknowledged_alerts() -> QuerySet[Alert]:
    return Alert.objects.filter(acknowledged_by=None, harm__in=URGENT_HARMS)


def is_waiting(alert: Alert) -> bool:
    return alert.harm in URGENT_HARMS and not alert.acknowledged_by_id


def awaits_acknowledgement(event: Event) -> bool:
    return event.is_standing and hasattr(event, "alert") and is_waiting(event.alert)


def keep_alert(event: Event) -> None:
    """Raise an alert for harm that is worse than the officers were last told of."""
    harm = harm_to_act_on(event)
    alert = Alert.objects.filter(event=event).first() or Alert(event=event)
    if harm in URGENT_HARMS and is_worse(harm, than=alert.harm):
        alert.harm = harm
        alert.times_raised += 1
        alert.acknowledged_by = None
        alert.deputy_at = timezone.now() + timedelta(minutes=Installation.current().alert_minutes)
        alert.save()
    elif is_worse(alert.harm, than=harm):
        alert.harm = harm  # so that going up again alerts again
        alert.save()
    if is_waiting(alert):
        tell(
            Team.around(event).officers_of(event),
            event,
            f"alert {event.pk} {alert.times_raised}",
            "An event needs a safety officer now.",
            urgent=True,
        )


def tell_of_concern(event: Event) -> None:
    """Each officer is told once of an event with its linked reports, until one of them has dealt with it."""
    if (event.safeguarding_concern or event.marked_term_id) and event.awaits_officer:
        tell(
            Team.around(event).officers_of(event),
            event,
            f"safeguarding {event.duplicate_of_id or event.pk}",
            "A report has something that a safety officer should read now.",
            urgent=True,
        )


def acknowledge(officer: User, event: Event) -> bool:
    """Returns whether there was an alert to acknowledge."""
    if not unacknowledged_alerts().filter(event=event).update(acknowledged_by=officer, deputy_at=None):
        return False
    audit.record(officer, "alert.acknowledged", event, detail="Acknowledged the alert.")
    return True


def call_deputy() -> None:
    for alert in Alert.objects.filter(deputy_at__lte=timezone.now()).select_related("event"):
        with carrying_on(CALLING_THE_DEPUTY, alert.pk):
            is_still_due = Alert.objects.filter(pk=alert.pk, deputy_at=alert.deputy_at).update(deputy_at=None)
            if is_still_due and is_waiting(alert) and alert.event.is_open:
                tell_outsiders(
                    _deputies(),
                    f"deputy {alert.pk} {alert.times_raised}",
                    "No safety officer has acknowledged an urgent alert. Please reach one now.",
                )


def _deputies() -> list[User]:
    """The administrators stand in where no deputy is named."""
    deputy = Installation.current().deputy
    return [deputy] if deputy and deputy.is_active else administrators()
