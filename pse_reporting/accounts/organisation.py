"""The installation's settings, sites and units."""

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import Division, Installation, Site, Unit
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import confirm


@transaction.atomic
def save_setting(*, administrator: Actor, row: Installation | Site | Division | Unit) -> None:
    require(administrator, Permission.ADMINISTER)
    row.full_clean()
    row.save()
    audit.record(administrator, f"{row._meta.model_name}.saved", row)


@transaction.atomic
def remove_site(*, administrator: Actor, site: Site, confirmed: bool = False) -> None:
    require(administrator, Permission.ADMINISTER)
    if site.units.exists():
        raise ValidationError("Move its units to another site first.")
    if site.routing_rules.exists():
        raise ValidationError("First take it out of the routing rules that name it.")
    holders = [grant.user.name for grant in site.grant_set.all()]
    holders += [f"the group {role.group}" for role in site.grouprole_set.all()]
    if holders:
        warning = f"Removing {site} takes its safety officer's role from {', '.join(holders)}."
        confirm(warning, confirmed=confirmed)
    audit.record(administrator, "site.removed", site)
    site.grant_set.all().delete()
    site.grouprole_set.all().delete()
    site.delete()
