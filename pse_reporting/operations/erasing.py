"""What redaction and retention share: the old text must leave all that was made from it, and the disk."""

from collections.abc import Collection, Iterable

from django.apps import apps
from django.db import OperationalError, connection
from django.db.models import Max, Model, Q, QuerySet

from pse_reporting.audit.models import Detail
from pse_reporting.events.changes import erasures, record_change
from pse_reporting.events.models import Event, Report, Tombstone
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.finding import stored_finder
from pse_reporting.matching.index import current_index
from pse_reporting.matching.language import stored_suggester
from pse_reporting.matching.models import Reading

_APPS_WITH_TEXT = ("events", "reviews", "audit", "exchange", "matching")
_TABLES_WITHOUT = ("annotation", "change", "entry", "neighbour", "vote")


def details_about(rows: Iterable[Model]) -> QuerySet[Detail]:
    about = Q(pk__in=[])
    for row in rows:
        about |= Q(entry__subject_type=row._meta.label_lower, entry__subject_id=str(row.pk))
    return Detail.objects.filter(about)


def forget(events: Collection[Event]) -> None:
    """Call it in the transaction that erases their text. The worker does the rest."""
    imported = Report.objects.filter(event__in=events, event__batch__isnull=False)
    told = imported.values_list("event__reference", "occurred_on", "filed_on")
    Tombstone.objects.bulk_create(
        [Tombstone(Tombstone.digest_of(*each)) for each in told], ignore_conflicts=True
    )
    Reading.objects.filter(event__in=events).delete()
    record_change(*(event.pk for event in events), erases=True)


def erasures_to_purge() -> int:
    """The newest one that the suggester and the entity finder have been trained without."""
    through = min(model.through if model else 0 for model in (stored_suggester(), stored_finder()))
    return int(erasures(0, through).aggregate(n=Max("number"))["n"] or 0)


def purge_files() -> None:
    work_through("purging", erasures_to_purge, _purge)


def _purge(start: int, end: int) -> int:
    current_index()
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # `secure_delete` has zeroed the pages, but the write-ahead log has their old versions.
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if cursor.fetchone()[0]:
                raise OperationalError("A reader still needs the write-ahead log.")
            return end
        # A plain VACUUM only marks the space as free. Waiting for a lock would hold up filing too.
        cursor.execute("SET lock_timeout = '2s'")
        try:
            for model in apps.get_models():
                if model._meta.app_label in _APPS_WITH_TEXT and model._meta.model_name not in _TABLES_WITHOUT:
                    cursor.execute(f"VACUUM (FULL, ANALYZE) {model._meta.db_table}")
        finally:
            cursor.execute("RESET lock_timeout")
    return end
