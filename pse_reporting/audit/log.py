"""Writing entries to the audit log, and reading a row's history from it."""

from collections.abc import Iterable
from typing import Protocol

from django.db import transaction
from django.db.models import Model, QuerySet

from pse_reporting.audit.models import Detail, Entry

VIEWED = "viewed"
SEARCHED = "searched"
PAGE = "page"  # This is the type of subject of an entry that is about no one row.
_SUBJECT_ID_LENGTH = 50


class HasId(Protocol):
    """A user or the operator, whose classes are in an app above this one."""

    @property
    def pk(self) -> int | None: ...


def record(
    actor: HasId | None, verb: str, subject: Model, fields: Iterable[str] = (), detail: str = ""
) -> None:
    """With a `detail`, the entry also shows in the subject's history."""
    _write(actor, verb, subject._meta.label_lower, str(subject.pk), fields, detail)


@transaction.atomic
def record_page(reader: HasId, verb: str, path: str, search_words: str) -> None:
    _write(reader, verb, PAGE, path[:_SUBJECT_ID_LENGTH], (), search_words)


def _write(
    actor: HasId | None, verb: str, subject_type: str, subject_id: str, fields: Iterable[str], detail: str
) -> None:
    entry = Entry.objects.create(
        actor_id=actor.pk if actor else None,
        verb=verb,
        subject_type=subject_type,
        subject_id=subject_id,
        fields=sorted(fields),
    )
    if detail:
        Detail.objects.create(entry=entry, text=detail)


def details_of(subject: Model) -> QuerySet[Detail]:
    """The row's history, newest first."""
    details = Detail.objects.filter(
        entry__subject_type=subject._meta.label_lower, entry__subject_id=str(subject.pk)
    )
    return details.exclude(entry__verb=SEARCHED).select_related("entry").order_by("-pk")
