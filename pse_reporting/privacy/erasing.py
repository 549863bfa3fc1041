"""What redaction and retention share: the old text must leave all that was made from it."""

from collections.abc import Collection

from pse_reporting.declare import Content
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Event, Report, Tombstone
from pse_reporting.privacy.belonging import rows_of
from pse_reporting.privacy.texts import binary_fields


def forget(events: Collection[Event]) -> None:
    """Call it last in the transaction that erases their text. The worker does the rest."""
    _keep_from_being_imported_again(events)
    _delete_unreadable_derived_rows(events)
    record_change(*(event.pk for event in events), erases=True)


def _keep_from_being_imported_again(events: Collection[Event]) -> None:
    imported = Report.objects.filter(event__in=events, event__batch__isnull=False)
    tombstones = [
        Tombstone(Tombstone.digest_of(reference, occurred_on, filed_on))
        for reference, occurred_on, filed_on in imported.values_list(
            "event__reference", "occurred_on", "filed_on"
        )
    ]
    Tombstone.objects.bulk_create(tombstones, ignore_conflicts=True)


def _delete_unreadable_derived_rows(events: Collection[Event]) -> None:
    """Nobody can look for a name in a vector, so every row with one is made again."""
    for rows in rows_of(events, Content.DERIVED):
        if binary_fields(rows.model, Content.DERIVED):
            rows.delete()
