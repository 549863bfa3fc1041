"""Audit entries put into words, with only the details that the viewer may read."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pse_reporting.accounts.models import User
from pse_reporting.audit.log import SEARCHED
from pse_reporting.audit.models import Entry
from pse_reporting.privacy.audit_log.subjects import subject_names
from pse_reporting.privacy.audit_log.visibility import sees_every_event

# What was changed in an event is in its own history, for those who may open it.
_SUBJECTS_WITH_OPEN_DETAILS = ("accounts.", "operations.")


@dataclass(frozen=True)
class AuditLine:
    at: datetime
    who: str
    did: str
    fields: list[str]
    what: str
    detail: str


def audit_lines(user: User, entries: Sequence[Entry]) -> list[AuditLine]:
    """The entries must come from `entries_visible_to`."""
    actors = User.objects.filter(pk__in=[entry.actor_id for entry in entries if entry.actor_id])
    actor_names: dict[int | None, str] = {actor.pk: actor.name for actor in actors}
    subjects = subject_names(user, entries)
    sees_everything = sees_every_event(user)

    def may_read_detail(entry: Entry) -> bool:
        if entry.verb == SEARCHED:
            return sees_everything or entry.actor_id == user.pk
        return entry.subject_type.startswith(_SUBJECTS_WITH_OPEN_DETAILS)

    return [
        AuditLine(
            at=entry.at,
            who=actor_names.get(entry.actor_id, "A command, or the worker"),
            did=entry.verb.replace(".", ": ").replace("_", " "),
            fields=entry.fields,
            what=subjects[entry.subject_type, entry.subject_id],
            detail=entry.detail.text if may_read_detail(entry) and hasattr(entry, "detail") else "",
        )
        for entry in entries
    ]
