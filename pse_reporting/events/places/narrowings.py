"""Choosing the events that arose where they were found, on another unit, or in another organisation."""

from dataclasses import dataclass

from django.db.models import Q

from pse_reporting.events.places.choosing import Origin
from pse_reporting.events.selection import Narrowing

_PHRASES = {
    Origin.SAME_PLACE: "that arose where they were found",
    Origin.ANOTHER_UNIT: "that arose on one unit and were found on another",
    Origin.ANOTHER_ORGANISATION: "that arose in another organisation",
}


@dataclass(frozen=True)
class WithOrigin(Narrowing):
    origin: Origin

    def condition(self) -> Q:
        return self.origin.condition()

    def phrase(self) -> str:
        return _PHRASES[self.origin]

    def parameter(self) -> tuple[str, str]:
        return "origin", self.origin.value
