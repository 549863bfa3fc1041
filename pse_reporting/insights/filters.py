"""What it takes, beside the usual filters, for every mark on a chart to list its own events."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Self

from django.db.models import DateField, Exists, ExpressionWrapper, OuterRef, Q
from django.db.models.functions import TruncMonth

from pse_reporting.accounts.models import Unit
from pse_reporting.events import selection_words
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.events.selection import DatedBy, Narrowing
from pse_reporting.insights.models import BedDays, Member
from pse_reporting.matching.text.loaded_models import finder
from pse_reporting.matching.text.mentions import counted_mentions


@dataclass(frozen=True)
class WithBedDays(Narrowing):
    """The events that a rate counts: those on one of its units, in a month for which that has bed-days."""

    unit_ids: frozenset[int]
    dated_by: DatedBy
    placed_by: PlacedBy

    @classmethod
    def on(cls, units: Iterable[Unit], dated_by: DatedBy, placed_by: PlacedBy) -> Self:
        return cls(frozenset(unit.pk for unit in units), dated_by, placed_by)

    def condition(self) -> Q:
        day = ExpressionWrapper(self.dated_by.day_through(OuterRef), DateField())
        entries = BedDays.objects.filter(unit=self.placed_by.unit_through(OuterRef), month=TruncMonth(day))
        return Q(Exists(entries)) & self.placed_by.on(self.unit_ids)

    def phrase(self) -> str:
        return f"{self.placed_by.verb} in the units whose bed-days make up the rate"

    def parameter(self) -> tuple[str, str]:
        return "with_bed_days", "true"


@dataclass(frozen=True)
class _StepInMonth(Narrowing):
    """An event with no day of filing has no wait, and so is on no chart of waits."""

    day: date  # Any day of the month.

    day_field: ClassVar[str]
    name: ClassVar[str]
    step: ClassVar[str]

    def condition(self) -> Q:
        in_that_month = {f"{self.day_field}__year": self.day.year, f"{self.day_field}__month": self.day.month}
        return Q(filed_on__isnull=False, **in_that_month)

    def phrase(self) -> str:
        return f"{self.step} in {selection_words.month(self.day)}"

    def parameter(self) -> tuple[str, str]:
        return self.name, str(self.day)


class TriagedIn(_StepInMonth):
    day_field = "triaged_on"
    name = "triaged_in"
    step = "first looked at"


class ClosedIn(_StepInMonth):
    day_field = "closed_on"
    name = "closed_in"
    step = "closed"


@dataclass(frozen=True)
class InCluster(Narrowing):
    cluster_id: int

    def condition(self) -> Q:
        return Q(pk__in=Member.objects.filter(cluster=self.cluster_id).values("event"))

    def phrase(self) -> str:
        return "in one cluster"

    def parameter(self) -> tuple[str, str]:
        return "cluster", str(self.cluster_id)


@dataclass(frozen=True)
class Mentioning(Narrowing):
    """The events whose text names a drug, a device or a condition."""

    typed: str

    def condition(self) -> Q:
        # Mentions are stored by their usual names, so that a brand finds its drug.
        names = [self.typed.lower()]
        whole_text = (0, len(self.typed))
        for span, (_, usual_name) in finder().known(self.typed):
            if span == whole_text:
                names.append(usual_name)
        return Q(pk__in=counted_mentions().filter(name__in=names).values("event"))

    def phrase(self) -> str:
        return f"that mention “{self.typed}”"

    def parameter(self) -> tuple[str, str]:
        return "mentions", self.typed
