"""Choosing the events that need someone now."""

from dataclasses import dataclass

from django.db import models
from django.db.models import Q

from pse_reporting.events.selection import Narrowing
from pse_reporting.reviews.triage.alerts import unacknowledged_alerts


class Need(models.TextChoices):
    ACKNOWLEDGING = "acknowledging", "whose alert nobody has acknowledged"
    READING = "reading", "whose reporter has replied"


@dataclass(frozen=True)
class Needing(Narrowing):
    need: Need

    def condition(self) -> Q:
        if self.need == Need.ACKNOWLEDGING:
            return Q(pk__in=unacknowledged_alerts().values("event"))
        return Q(has_reply=True)

    def phrase(self) -> str:
        return self.need.label

    def parameter(self) -> tuple[str, str]:
        return "needs", self.need.value
