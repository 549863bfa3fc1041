from collections.abc import Iterable
from typing import Protocol

from django.db.models import Model, QuerySet

from pse_reporting.audit.models import Detail, Entry


class HasId(Protocol):
    @property
    def pk(self) -> int | None: ...


def record(
    actor: HasId | None, verb: str, subject: Model, fields: Iterable[str] = (), detail: str = ""
) -> None:
    """With a `detail`, the entry also shows in the subject's history."""
    entry = Entry.objects.create(
        actor_id=actor.pk if actor else None,
        verb=verb,
        subject_type=subject._meta.label_lower,
        subject_id=str(subject.pk),
        fields=sorted(fields),
    )
    if detail:
        Detail.objects.create(entry=entry, text=detail)


def details_of(subject: Model) -> QuerySet[Detail]:
    about = Detail.objects.filter(
        entry__subject_type=subject._meta.label_lower, entry__subject_id=str(subject.pk)
    )
    return about.select_related("entry").order_by("-pk")
