"""Each entry is sealed with a hash of itself and of the one before.

Sealing follows writing by a moment, so that no transaction waits for another's entry. Whoever can write to
the database could hash the whole chain again, so each machine keeps the newest seal that it saw in a file.
"""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from filelock import FileLock

from pse_reporting.audit.models import Entry
from pse_reporting.jobs import counters

_SEALED_AT_ONCE = 200
_CHECKED_AT_ONCE = 2_000


class Seal(NamedTuple):
    """An entry's place in the chain, and the digest that vouches for it and for all before it."""

    number: int
    digest: str

    @classmethod
    def of(cls, entry: Entry) -> "Seal":
        return cls(entry.number or 0, entry.digest)


_BEFORE_THE_FIRST = Seal(0, "")


def seal() -> None:
    """Add every unsealed entry to the chain."""
    unsealed = Entry.objects.filter(number=None).order_by("pk")
    while unsealed.exists():
        with transaction.atomic():
            counters.lock("audit")
            _append(list(unsealed[:_SEALED_AT_ONCE]))
    _witness()


def head() -> Seal:
    """The seal of the last sealed entry."""
    last = Entry.objects.filter(number__isnull=False).order_by("-number").first()
    return Seal.of(last) if last else _BEFORE_THE_FIRST


def latest_seal() -> str:
    """The head, as text that someone can keep elsewhere."""
    latest = head()
    return f"{latest.number}:{latest.digest}"


def holds(seal: str) -> bool:
    """Whether a text from `latest_seal` is still part of the chain."""
    number, _, digest = seal.strip().partition(":")
    if number == "0":
        return True
    return number.isdecimal() and Entry.objects.filter(number=number, digest=digest).exists()


def witness_file() -> Path:
    return Path(settings.DATA_DIR) / "audit_seal"


def is_witnessed() -> bool:
    """Whether the chain still has the newest seal that this machine saw."""
    path = witness_file()
    return not path.exists() or holds(path.read_text())


def problems() -> Iterator[str]:
    """A sentence for each sign that the log has been tampered with."""
    previous = _BEFORE_THE_FIRST
    for entry in Entry.objects.exclude(number=None).order_by("number").iterator(_CHECKED_AT_ONCE):
        if entry.number != previous.number + 1:
            yield f"Audit entries are missing after number {previous.number}."
        elif entry.digest != _digest(entry, previous.digest):
            yield f"Audit entry {entry.number} has been changed."
        previous = Seal.of(entry)
    if not is_witnessed():
        yield f"The audit log has been cut short or rewritten: it lacks the seal in {witness_file()}."


def _append(entries: list[Entry]) -> None:
    previous = head()
    for entry in entries:
        entry.number = previous.number + 1
        entry.digest = _digest(entry, previous.digest)
        previous = Seal.of(entry)
    # Every entry is there already, and this updates them many times faster than `bulk_update` would.
    Entry.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["id"], update_fields=["number", "digest"]
    )


def _witness() -> None:
    """Keep the newest seal in the file. One that no longer holds stays there, as the evidence."""
    path = witness_file()
    if path.exists() and path.read_text() == latest_seal():
        return
    with FileLock(path.with_suffix(".lock")):
        if is_witnessed():
            partial = path.with_suffix(".new")
            partial.write_text(latest_seal())
            partial.replace(path)


def _digest(entry: Entry, previous_digest: str) -> str:
    facts = [
        previous_digest,
        entry.pk,
        entry.number,
        entry.at.isoformat(),
        entry.actor_id,
        entry.verb,
        entry.subject_type,
        entry.subject_id,
        entry.fields,
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()
