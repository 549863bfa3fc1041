"""The list of the events that retention is about to delete."""

from dataclasses import dataclass

from django.db.models import Q

from pse_reporting.events.selection import Narrowing
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.retention import is_expired


@dataclass(frozen=True)
class DueToBeDeleted(Narrowing):
    reaches_uncounted = True

    def condition(self) -> Q:
        return is_expired(Retention.current())

    def phrase(self) -> str:
        return "that are due to be deleted"

    def parameter(self) -> tuple[str, str]:
        return "expiring", "1"
