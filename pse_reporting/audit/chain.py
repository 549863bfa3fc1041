"""Each entry is sealed with a hash of itself and of the one before.

Sealing follows writing by a moment, so that no transaction waits for another's entry. Whoever can write to
the database could hash the whole chain again, so each machine keeps the newest seal that it saw in a file.
"""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.db import transaction
from filelock import FileLock

from pse_reporting.audit.models import Entry
from pse_reporting.jobs import counters

_SLICE = 200


def seal() -> None:
    unsealed = Entry.objects.filter(number=None).order_by("pk")
    while unsealed.exists():
        with transaction.atomic():
            counters.lock("audit")
            number, digest = head()
            for entry in (entries := list(unsealed[:_SLICE])):
                entry.number = number = number + 1
                entry.digest = digest = _digest(entry, digest)
            Entry.objects.bulk_update(entries, ["number", "digest"])
    _witness()


def latest_seal() -> str:
    return "{}:{}".format(*head())


def holds(seal: str) -> bool:
    number, _, digest = seal.strip().partition(":")
    return number == "0" or (
        number.isdecimal() and Entry.objects.filter(number=number, digest=digest).exists()
    )


def witness_file() -> Path:
    return Path(settings.DATA_DIR) / "audit_seal"


def is_witnessed() -> bool:
    return not witness_file().exists() or holds(witness_file().read_text())


def problems() -> Iterator[str]:
    number, digest = 0, ""
    for entry in Entry.objects.exclude(number=None).order_by("number").iterator(2_000):
        if entry.number != number + 1:
            yield f"Audit entries are missing after number {number}."
        elif entry.digest != _digest(entry, digest):
            yield f"Audit entry {entry.number} has been changed."
        number, digest = entry.number or 0, entry.digest
    if not is_witnessed():
        yield f"The audit log has been cut short or rewritten: it lacks the seal in {witness_file()}."


def _witness() -> None:
    """A seal that no longer holds stays in the file, as the evidence."""
    path, latest = witness_file(), latest_seal()
    if path.exists() and path.read_text() == latest:
        return
    with FileLock(path.with_suffix(".lock")):
        if is_witnessed():
            path.with_suffix(".new").write_text(latest_seal())
            path.with_suffix(".new").replace(path)


def head() -> tuple[int, str]:
    """The number and digest of the last sealed entry."""
    last = Entry.objects.filter(number__isnull=False).order_by("-number").first()
    return (last.number or 0, last.digest) if last else (0, "")


def _digest(entry: Entry, before: str) -> str:
    facts = [entry.pk, entry.number, entry.at.isoformat(), entry.actor_id, entry.verb]
    facts += [entry.subject_type, entry.subject_id, entry.fields]
    return hashlib.sha256(json.dumps([before, *facts]).encode()).hexdigest()
