"""The part of the organisation that a pack is limited to."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet

from pse_reporting.accounts.models import Site, Unit
from pse_reporting.events.models import Event
from pse_reporting.events.selection import Selection
from pse_reporting.events.sight.scope import InDatabase


@dataclass(frozen=True)
class Place:
    """With no units, it is all that the reader sees."""

    units: tuple[Unit, ...] = ()
    site: Site | None = None  # It is given if the units were chosen by their site.

    @property
    def name(self) -> str:
        return self.site.name if self.site else ", ".join(unit.name for unit in self.units)

    @property
    def unit_ids(self) -> frozenset[int | None]:
        return frozenset(unit.pk for unit in self.units)

    def limit(self, selection: Selection) -> Selection:
        return replace(selection, units=self.units)

    def concerned_in(self, events: QuerySet[Event]) -> QuerySet[Event]:
        """Those that were found here or arose here."""
        return events.filter(InDatabase().on_units(self.unit_ids)) if self.units else events


EVERYWHERE = Place()
