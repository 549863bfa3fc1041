from collections.abc import Iterable
from typing import Protocol

from django.db.models import Model

from pse_reporting.audit.models import Entry


class HasId(Protocol):
    @property
    def pk(self) -> int | None: ...


def record(actor: HasId | None, verb: str, subject: Model, fields: Iterable[str] = ()) -> None:
    Entry.objects.create(
        actor_id=actor.pk if actor else None,
        verb=verb,
        subject_type=subject._meta.label_lower,
        subject_id=str(subject.pk),
        fields=sorted(fields),
    )
