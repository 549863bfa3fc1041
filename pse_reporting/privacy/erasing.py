"""What redaction and retention share: the old text must leave all that was made from it."""

from collections.abc import Collection

from pse_reporting.declare import Content, fields_holding
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Event, Report, Tombstone
from pse_reporting.privacy.belonging import rows_of
from pse_reporting.privacy.texts import readable_fields


def forget(events: Collection[Event]) -> None:
    """Call it last in the transaction that erases their text. The worker does the rest."""
    imported = Report.objects.filter(event__in=events, event__batch__isnull=False)
    told = imported.values_list("event__reference", "occurred_on", "filed_on")
    Tombstone.objects.bulk_create(
        [Tombstone(Tombstone.digest_of(*each)) for each in told], ignore_conflicts=True
    )
    for rows in rows_of(events, Content.DERIVED):
        # Nobody can look for a name in a vector, so every row with one is made again.
        if fields_holding(rows.model, Content.DERIVED) != readable_fields(rows.model, Content.DERIVED):
            rows.delete()
    record_change(*(event.pk for event in events), erases=True)
