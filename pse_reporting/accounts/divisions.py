"""Divisions, which group units so that a role can be held for them all."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import Division, Unit
from pse_reporting.accounts.officer_cover import asking_before_the_last_officer_goes
from pse_reporting.accounts.organisation import save_setting
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit


@transaction.atomic
def save_division(
    *, administrator: Actor, division: Division, units: Collection[Unit], confirmed: bool = False
) -> None:
    """It ends with exactly these units, which leave any division that they were in."""
    save_setting(administrator=administrator, row=division)
    held = set(division.units.all())
    with asking_before_the_last_officer_goes(confirmed=confirmed):
        for unit in held.symmetric_difference(units):
            unit.division = None if unit in held else division
            save_setting(administrator=administrator, row=unit)


def division_named(administrator: Actor, name: str) -> Division:
    """It is added if it is new."""
    for division in Division.objects.all():
        if division.name.casefold() == name.casefold():
            return division
    division = Division(name=name)
    save_setting(administrator=administrator, row=division)
    return division


@transaction.atomic
def remove_division(*, administrator: Actor, division: Division) -> None:
    """Its units stay, in no division."""
    require(administrator, Permission.ADMINISTER)
    holders = [grant.user.name for grant in division.grant_set.all()]
    holders += [f"the group {role.group}" for role in division.grouprole_set.all()]
    if holders:
        raise ValidationError(f"First take their roles for it from {', '.join(holders)}.")
    if division.routing_rules.exists():
        raise ValidationError("First take it out of the routing rules that name it.")
    audit.record(administrator, "division.removed", division, detail=division.name)
    division.units.update(division=None)
    division.delete()
