"""The conditions that the briefings add to a selection, so that each figure can lead to its list."""

from dataclasses import dataclass
from datetime import date
from typing import Self

from django.db.models import Q

from pse_reporting.accounts.models import Unit
from pse_reporting.events import selection_words
from pse_reporting.events.harm import IS_SERIOUS
from pse_reporting.events.models import Status
from pse_reporting.events.scales.in_use import serious_harm_in_a_sentence
from pse_reporting.events.selection import Narrowing
from pse_reporting.events.visibility import kept_from_unit
from pse_reporting.reviews.models import Upgrade


@dataclass(frozen=True)
class SharedWithUnit(Narrowing):
    """A huddle is read out to the unit's staff and its manager, whoever opens it."""

    unit: Unit

    def condition(self) -> Q:
        return Q(unit=self.unit) & ~Q(pk__in=kept_from_unit(self.unit))

    def phrase(self) -> str:
        return f"found in {self.unit.name} that its huddle may hear"

    def parameter(self) -> tuple[str, str]:
        return "huddle", str(self.unit.pk)


@dataclass(frozen=True)
class AroseInUnit(Narrowing):
    """What other units found that the unit's huddle should hear of."""

    unit: Unit

    def condition(self) -> Q:
        return Q(arose_on=self.unit) & ~Q(pk__in=kept_from_unit(self.unit))

    def phrase(self) -> str:
        return f"found elsewhere that arose in {self.unit.name} and that its huddle may hear"

    def parameter(self) -> tuple[str, str]:
        return "huddle_arose", str(self.unit.pk)


@dataclass(frozen=True)
class ForTheBoard(Narrowing):
    """The serious events of a period's pack. None falls between two packs, however late it comes to light.

    One that a manager has graded down stays serious until an officer accepts that.
    """

    since: date
    until: date

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads what `parameter` writes, and raises `ValueError` for anything else."""
        first, _, last = text.partition("..")
        since = date.fromisoformat(first)
        until = date.fromisoformat(last)
        if since > until:
            raise ValueError("The first day is after the last.")
        return cls(since, until)

    def condition(self) -> Q:
        days = (self.since, self.until)
        happened = Q(day__range=days)
        was_reported = Q(filed_on__range=days)
        was_upgraded = Q(pk__in=Upgrade.objects.filter(day__range=days).values("event"))
        return IS_SERIOUS & (happened | was_reported | was_upgraded | Q(status__in=Status.open()))

    def phrase(self) -> str:
        days = selection_words.days(self.since, self.until)
        return (
            f"with {serious_harm_in_a_sentence()} "
            f"that happened, were reported or were upgraded {days}, or are still open"
        )

    def parameter(self) -> tuple[str, str]:
        return "board_pack", f"{self.since}..{self.until}"
