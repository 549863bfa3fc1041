"""Deleting hidden batches: those that were undone, and those that a killed or failed import left behind."""

from django.db import transaction
from django.db.models import Q

from pse_reporting.audit.models import Detail
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Batch, Event, Lesson, Status
from pse_reporting.exchange.imports.additions import remove_abandoned_additions
from pse_reporting.exchange.models import Addition, Upload
from pse_reporting.jobs.leases import Lease, lease
from pse_reporting.reviews.notifying import withdraw_notices

# A running import holds this lease. So whatever its next holder finds hidden has been abandoned.
IMPORT_JOB = "import"
_EVENTS_A_TRANSACTION = 500


def discard_abandoned_imports(*, wait: bool = False) -> None:
    """With `wait`, first let a running import finish, or a killed one's lease run out."""
    if _is_anything_hidden():
        with lease(IMPORT_JOB, wait=wait) as held:
            if held:
                discard_hidden(held)


def discard_hidden(held: Lease) -> None:
    """The caller holds the lease of IMPORT_JOB."""
    # A batch that is undone while this runs is left to the next run.
    batch_ids = list(Batch.objects.filter(published=False).values_list("pk", flat=True))
    if not _is_anything_hidden():
        return
    hidden = Event.objects.filter(batch__in=batch_ids)
    while ids := list(hidden.values_list("pk", flat=True)[:_EVENTS_A_TRANSACTION]):
        with transaction.atomic():
            held.renew()
            _delete_events(ids)
            if not hidden.exists():
                record_change(erases=True)  # The text must leave the suggester and the disk too.
    with transaction.atomic():
        held.renew()
        remove_abandoned_additions(batch_ids)
        undone = Upload.objects.filter(state=Upload.State.UNDOING, batch__in=batch_ids)
        undone.update(state=Upload.State.UNDONE)


def _is_anything_hidden() -> bool:
    hidden = Batch.objects.filter(published=False)
    return (
        Event.objects.filter(batch__in=hidden).exists()
        or Addition.objects.filter(batch__in=hidden).exists()
        or Upload.objects.filter(state=Upload.State.UNDOING, batch__in=hidden).exists()
    )


def _delete_events(ids: list[int]) -> None:
    unedited_lessons = Lesson.objects.filter(events__in=ids, versions=None)
    unedited_lessons.delete()
    history = Detail.objects.filter(entry__subject_type=Event._meta.label_lower)
    history.filter(entry__subject_id__in=[str(pk) for pk in ids]).delete()
    # Nobody was told of an event that arrived closed and was never changed.
    never_noticed = Q(status=Status.CLOSED, version=0)
    for event in Event.objects.filter(pk__in=ids).exclude(never_noticed):
        withdraw_notices(event, but_for=())
    Event.objects.filter(duplicate_of__in=ids).update(duplicate_of=None)
    Event.objects.filter(pk__in=ids).delete()
