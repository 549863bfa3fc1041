"""Adding, editing, closing and deleting safety alerts."""

import re
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, permissions_of, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError, claim, confirm
from pse_reporting.events.tagging import check_term_count
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.limits import NAME_LENGTH, NAMES_AN_ALERT
from pse_reporting.reviews.safety_alerts.hazards import hazard_in, title_in
from pse_reporting.reviews.safety_alerts.models import SafetyAlert
from pse_reporting.reviews.unit_requests.listing import IS_OWED, requests_visible_to
from pse_reporting.reviews.unit_requests.models import UnitRequest
from pse_reporting.reviews.unit_requests.sending import units_have, withdraw_notices_of
from pse_reporting.taxonomy.models import Term

_SHORTEST_NAME = 3  # A shorter one is as likely to be a bed or an initial.
_BETWEEN_NAMES = re.compile(r"\s*(?:;|,(?!\d{3}\b))\s*")  # The comma in "1,000 ml" parts nothing.


def alerts_visible_to(user: User) -> QuerySet[SafetyAlert]:
    """A notice is public. What has happened here is worked out for each reader, from their own events."""
    if Permission.READ_EVENTS in permissions_of(user):
        return SafetyAlert.objects.all()
    return SafetyAlert.objects.none()


def add_alert(*, officer: User, alert: SafetyAlert, terms: Collection[Term] = (), confirmed: bool) -> None:
    """A title or a hazard that is left blank is taken from the notice."""
    require(officer, Permission.REVIEW)
    alert.title = alert.title or title_in(alert.text)
    alert.hazard = alert.hazard or hazard_in(alert.title, alert.text)
    alert.added_by = officer
    alert.added_on = today()
    earlier = _same_notice(alert)
    if earlier:
        confirm(f"“{earlier}” is here already, with the same text or reference.", confirmed=confirmed)
    with transaction.atomic():
        _save(alert, terms)
        audit.record(officer, "safety_alert.added", alert)


@transaction.atomic
def edit_alert(*, officer: User, alert: SafetyAlert, terms: Collection[Term]) -> None:
    require(officer, Permission.REVIEW)
    if alert.added_by != officer:
        _refuse_if_others_have(officer, alert.requests.all())
    former_title = SafetyAlert.objects.get(pk=alert.pk).title
    first_line, *other_lines = alert.hazard.splitlines() or [""]
    if first_line == former_title:
        alert.hazard = "\n".join([alert.title, *other_lines])
    _save(alert, terms)
    audit.record(officer, "safety_alert.changed", alert)


@transaction.atomic
def close_alert(*, officer: User, alert: SafetyAlert, confirmed: bool) -> None:
    """The units owe no more answers. Its actions go on, and later events are still flagged."""
    _lock(officer, alert)
    if alert.closed_on:
        raise NothingChangedError("It is closed already.")
    _refuse_if_others_have(officer, alert.requests.filter(IS_OWED))
    owed = alert.requests.filter(IS_OWED).count()
    if owed:
        warning = f"{units_have(owed)} not finished. Nobody will be reminded once it is closed."
        confirm(warning, confirmed=confirmed)
    alert.closed_on = today()
    alert.save(update_fields=["closed_on"])
    audit.record(officer, "safety_alert.closed", alert)


@transaction.atomic
def reopen_alert(*, officer: User, alert: SafetyAlert) -> None:
    _lock(officer, alert)
    if not alert.closed_on:
        raise NothingChangedError("It is open already.")
    alert.closed_on = None
    alert.save(update_fields=["closed_on"])
    audit.record(officer, "safety_alert.reopened", alert)


@transaction.atomic
def delete_alert(*, officer: User, alert: SafetyAlert, confirmed: bool) -> None:
    """For one that was added by mistake. Once someone has worked on it, it is a record."""
    _lock(officer, alert)
    _refuse_if_others_have(officer, alert.requests.all())
    if alert.actions.exists() or alert.requests.exclude(UnitRequest.WAS_NEVER_ANSWERED).exists():
        raise ValidationError("It has answers or actions, so it must be kept. Close it instead.")
    confirm(f"This deletes “{alert}”, and takes it back from any unit that has it.", confirmed=confirmed)
    withdraw_notices_of(alert.requests.all())
    audit.record(officer, "safety_alert.deleted", alert)
    alert.delete()


def _same_notice(alert: SafetyAlert) -> SafetyAlert | None:
    alike = SafetyAlert.objects.filter(text=alert.text)
    if alert.reference:
        alike |= SafetyAlert.objects.filter(reference__iexact=alert.reference)
    return alike.first()


def _refuse_if_others_have(officer: User, requests: QuerySet[UnitRequest]) -> None:
    """One site's officer must not undo what another site is working on."""
    if requests.exclude(pk__in=requests_visible_to(officer).values("pk")).exists():
        raise ValidationError("Units that you do not oversee have it too. Ask an officer who oversees them.")


def _lock(officer: User, alert: SafetyAlert) -> None:
    require(officer, Permission.REVIEW)
    claim(alert, version=None)


def _save(alert: SafetyAlert, terms: Collection[Term]) -> None:
    check_term_count(terms)
    alert.names = [name for line in alert.names for name in _BETWEEN_NAMES.split(line) if name]
    if len(alert.names) > NAMES_AN_ALERT:
        raise ValidationError({"names": f"Give at most {NAMES_AN_ALERT} names."})
    if not all(_SHORTEST_NAME <= len(name) <= NAME_LENGTH for name in alert.names):
        raise ValidationError({"names": f"Give names of {_SHORTEST_NAME} to {NAME_LENGTH} characters."})
    alert.full_clean()
    alert.version += 1
    alert.save()
    alert.terms.set(terms)
    transaction.on_commit(wake_worker)
