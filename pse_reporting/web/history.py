from dataclasses import dataclass
from datetime import datetime

from django.db.models import Model

from pse_reporting.accounts.models import User
from pse_reporting.audit.log import details_of


@dataclass(frozen=True)
class Happening:
    at: datetime
    who: str
    text: str


def history_of(subject: Model) -> list[Happening]:
    """Newest first."""
    details = list(details_of(subject))
    names = User.objects.in_bulk({detail.entry.actor_id for detail in details})
    return [Happening(d.entry.at, str(names.get(d.entry.actor_id, "A command")), d.text) for d in details]
