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


def units_counted_by(actor: Actor) -> QuerySet[Unit]:
    """An administrator enters bed-days for any unit, and an officer for those of their sites."""
    scope = scope_of(actor)
    if scope.everything or Permission.ADMINISTER in permissions_of(actor):
        return Unit.objects.all()
    return Unit.objects.filter(pk__in=list(filter(None, scope.overseen)))


@transaction.atomic
def save_bed_days(*, actor: Actor, counts: Mapping[tuple[Unit, date], int]) -> None:
    """By unit and any day of the month. 0 removes an entry."""
    if not {unit for unit, _ in counts} <= set(units_counted_by(actor)):
        raise PermissionDenied
    if not all(0 <= count <= BED_DAYS_A_MONTH for count in counts.values()):
        raise ValidationError(f"A month's bed-days must be between 0 and {BED_DAYS_A_MONTH:,}.")
    now = today()
    if late := [day for _, day in counts if day.replace(day=1) > now]:
        raise ValidationError(f"{min(late):%B %Y} has not begun, so it has no bed-days yet.")
    by_month = {(unit, day.replace(day=1)): count for (unit, day), count in counts.items()}
    BedDays.objects.bulk_create(
        [BedDays(unit=unit, month=month, count=count) for (unit, month), count in by_month.items()],
        batch_size=500,
        update_conflicts=True,
        unique_fields=["unit", "month"],
        update_fields=["count"],
    )
    BedDays.objects.filter(count=0).delete()
    for unit in {unit for unit, _ in counts}:
        audit.record(actor, "bed_days.saved", unit)
