"""Entering each unit's bed-days for a month, with which counts become rates."""

from collections.abc import Mapping
from datetime import date

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet

from pse_reporting.accounts.models import Unit, today
from pse_reporting.accounts.permissions import Actor, Permission, permissions_of
from pse_reporting.audit import log as audit
from pse_reporting.events.visibility import scope_of
from pse_reporting.insights.models import BedDays
from pse_reporting.limits import BED_DAYS_A_MONTH

_ENTRIES_A_QUERY = 500


def units_counted_by(actor: Actor) -> QuerySet[Unit]:
    """An administrator enters bed-days for any unit, and an officer for those of their sites."""
    scope = scope_of(actor)
    if scope.everything or Permission.ADMINISTER in permissions_of(actor):
        return Unit.objects.all()
    unit_ids = [unit_id for unit_id in scope.overseen if unit_id]
    return Unit.objects.filter(pk__in=unit_ids)


@transaction.atomic
def save_bed_days(*, actor: Actor, counts: Mapping[tuple[Unit, date], int]) -> None:
    """`counts` are by unit and any day of the month. A count of 0 removes its entry."""
    units = {unit for unit, _ in counts}
    if not units.issubset(units_counted_by(actor)):
        raise PermissionDenied
    _check_counts(counts)

    # Two days of one month must make one entry, which has the later count.
    entries = {}
    for (unit, day), count in counts.items():
        month = day.replace(day=1)
        entries[unit, month] = BedDays(unit=unit, month=month, count=count)
    BedDays.objects.bulk_create(
        entries.values(),
        batch_size=_ENTRIES_A_QUERY,
        update_conflicts=True,
        unique_fields=["unit", "month"],
        update_fields=["count"],
    )
    BedDays.objects.filter(count=0).delete()
    for unit in units:
        audit.record(actor, "bed_days.saved", unit)


def _check_counts(counts: Mapping[tuple[Unit, date], int]) -> None:
    if not all(0 <= count <= BED_DAYS_A_MONTH for count in counts.values()):
        raise ValidationError(f"A month's bed-days must be between 0 and {BED_DAYS_A_MONTH:,}.")
    now = today()
    days_in_later_months = [day for _, day in counts if day.replace(day=1) > now]
    if days_in_later_months:
        raise ValidationError(f"{min(days_in_later_months):%B %Y} has not begun, so it has no bed-days yet.")
