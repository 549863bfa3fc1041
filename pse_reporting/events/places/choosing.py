"""Choosing events by where they were found, or by where they arose."""

from collections.abc import Collection

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce

from pse_reporting.accounts.models import Unit


class Origin(models.TextChoices):
    SAME_PLACE = "same_place", "Where it was found"
    ANOTHER_UNIT = "another_unit", "On another of our units"
    ANOTHER_ORGANISATION = "another_organisation", "In another organisation"

    def condition(self) -> Q:
        if self == Origin.ANOTHER_ORGANISATION:
            return Q(arose_outside=True)
        return Q(arose_outside=False, arose_on__isnull=self == Origin.SAME_PLACE)


class PlacedBy(models.TextChoices):
    """Which unit an event counts for. By where it arose, another organisation's event counts for none."""

    FOUND = "found", "Where it was found"
    AROSE = "arose", "Where it arose"

    @property
    def ours(self) -> Q:
        """The events that count at all."""
        return Q(arose_outside=False) if self == PlacedBy.AROSE else Q()

    @property
    def verb(self) -> str:
        """Words that can stand between "Events" and "in Alder ward"."""
        return "found" if self == PlacedBy.FOUND else "that arose"

    def on(self, units: Collection[Unit] | Collection[int]) -> Q:
        found_there = Q(unit__in=units)
        if self == PlacedBy.FOUND:
            return found_there
        return Q(arose_on__in=units) | (found_there & Origin.SAME_PLACE.condition())

    def unit_through(self, reference: type[F]) -> F | Coalesce:
        """The unit of an event that counts. A subquery reaches it through `OuterRef`."""
        if self == PlacedBy.FOUND:
            return reference("unit")
        return Coalesce(reference("arose_on"), reference("unit"), output_field=models.BigIntegerField())
