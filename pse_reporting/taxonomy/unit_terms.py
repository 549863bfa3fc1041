"""The terms that a unit gives to its new events."""

from collections.abc import Collection

from django.db import transaction

from pse_reporting.accounts.models import Unit
from pse_reporting.accounts.organisation import save_setting
from pse_reporting.accounts.permissions import Actor
from pse_reporting.taxonomy.models import Term


@transaction.atomic
def save_unit(*, administrator: Actor, unit: Unit, terms: Collection[Term]) -> None:
    """Save a unit with the terms that its new events get."""
    save_setting(administrator=administrator, row=unit)
    unit.terms.set(terms)
