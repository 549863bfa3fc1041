"""The installation's dictionary of ward writing."""

from collections.abc import Sequence
from functools import lru_cache
from uuid import UUID

from django.db import transaction

from narrative.dictionary import Dictionary, Entry, Kind
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError, confirm
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.models import ROWS_AN_INSERT, DictionaryEntry

# The name of the counter that advances whenever the dictionary changes.
DICTIONARY = "dictionary"


def dictionary() -> Dictionary:
    return _dictionary_at(counters.stamp(DICTIONARY))


@lru_cache(maxsize=1)
def _dictionary_at(stamp: UUID | None) -> Dictionary:
    return Dictionary(Entry(row.written, row.means, Kind(row.kind)) for row in DictionaryEntry.objects.all())


@transaction.atomic
def save_entries(*, curator: Actor, entries: Sequence[Entry]) -> int:
    """Add or replace entries, and return how many changed. A bare name leaves a known meaning as it is."""
    require(curator, Permission.CURATE)
    changed = _new_or_changed(entries)
    if not changed:
        return 0
    rows = [DictionaryEntry(written=entry.written, means=entry.means, kind=entry.kind) for entry in changed]
    DictionaryEntry.objects.bulk_create(
        rows,
        batch_size=ROWS_AN_INSERT,
        update_conflicts=True,
        unique_fields=["written"],
        update_fields=["means", "kind"],
    )
    audit.record(curator, "dictionary.changed", Installation.current())
    counters.advance(DICTIONARY)
    return len(changed)


def _new_or_changed(entries: Sequence[Entry]) -> list[Entry]:
    """Of two with the same spelling, the last counts."""
    known = {entry.written: entry for entry in dictionary().entries}
    changed = {}
    for entry in entries:
        stored = known.get(entry.written)
        if stored is None or (entry.means and entry != stored):
            changed[entry.written] = entry
    return list(changed.values())


@transaction.atomic
def save_entry(*, curator: Actor, entry: Entry, confirmed: bool = False) -> None:
    """Save an entry that was typed in, asking first if it would replace another meaning."""
    require(curator, Permission.CURATE)
    counters.lock(DICTIONARY)
    known = DictionaryEntry.objects.filter(written=entry.written).first()
    changed = save_entries(curator=curator, entries=[entry])
    if not changed:
        raise NothingChangedError("The dictionary has this entry already.")
    if known and known.means not in ("", entry.means):
        confirm(f"“{known.written}” already means “{known.means}”. Yours replaces that.", confirmed=confirmed)


@transaction.atomic
def remove_entry(*, curator: Actor, entry: DictionaryEntry) -> None:
    require(curator, Permission.CURATE)
    audit.record(curator, "dictionary.removed", entry)
    entry.delete()
    counters.advance(DICTIONARY)
