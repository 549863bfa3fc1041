"""The terms that a unit gives to its new events."""

from collections.abc import Collection

from django.db import transaction

from pse_reporting.accounts.models import Unit
from pse_reporting.accounts.organisation import save_setting
from pse_reporting.accounts.permissions import Actor
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term


def terms_given_by(unit: Unit | None) -> list[Term]:
    """A merged term's replacement is given in its place, and a retired term is not given.

    The unit keeps the terms that were chosen for it, so undoing either change brings them back.
    """
    if unit is None:
        return []
    known = catalogue()
    current = dict.fromkeys(known.current(term.pk) for term in unit.terms.all())
    return [term for term in current if not term.retired]


@transaction.atomic
def save_unit(*, administrator: Actor, unit: Unit, terms: Collection[Term]) -> None:
    """Save a unit with the terms that its new events get."""
    save_setting(administrator=administrator, row=unit)
    unit.terms.set(terms)
