"""A file that is uploaded in the browser: the states that it moves through, and the worker's part in them."""

import logging
from dataclasses import asdict
from datetime import timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import DatabaseError, transaction
from django.utils import timezone

from ontology.tables import Source, TableError, TableFile
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.column_mapping.past_reports import PastReports
from pse_reporting.exchange.column_mapping.proposals import familiar_headings, propose_mapping
from pse_reporting.exchange.column_mapping.saved_mappings import (
    remember_mapping,
    remembered_headings,
    remembered_mapping,
)
from pse_reporting.exchange.imports.discarding import discard_abandoned_imports
from pse_reporting.exchange.imports.importing import check_reports, import_reports
from pse_reporting.exchange.imports.progress import Progress
from pse_reporting.exchange.imports.summary import Summary
from pse_reporting.exchange.imports.waiting import keep_waits_current
from pse_reporting.exchange.models import Upload, UploadProgress
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.jobs.leases import LeaseLostError, lease
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.catalogue import catalogue

State = Upload.State
logger = logging.getLogger(__name__)

DAYS_A_FILE_WAITS = 30
MOVED_ON = "The import has moved on since this page was opened."

# The states that a person can ask for, each with those that it may follow.
_MAY_FOLLOW = {
    State.MAPPING: Upload.OPEN,
    State.CHECKING: Upload.OPEN,
    State.IMPORTING: (State.CHECKED,),
}
_MOST_TRIES = 5


def open_sheet(data: Source) -> Sheet:
    """A file of reports, whose header is found by the headings that this installation knows."""
    familiar = familiar_headings(catalogue().graph) | remembered_headings()
    return Sheet(data, familiar)


def first_mapping(user: Actor, sheet: Sheet) -> Mapping:
    """The mapping that was last used for its headings, or else a proposed one."""
    return remembered_mapping(user, sheet) or propose_mapping(sheet.headings, catalogue().graph)


@transaction.atomic
def start_upload(*, user: User, name: str, data: bytes, sheet: Sheet) -> Upload:
    """Store the file, with its first mapping."""
    require(user, Permission.IMPORT)
    mapping = first_mapping(user, sheet)
    upload = Upload.objects.create(user=user, name=name[:NAME_LENGTH], data=data, mapping=asdict(mapping))
    audit.record(user, "upload.started", upload)
    return upload


@transaction.atomic
def advance_upload(
    *, user: User, upload: Upload, to: Upload.State, mapping: Mapping | None = None, seen: str | None = None
) -> None:
    """Move it to another state. `seen` is the digest of the mapping that the person had before them."""
    require(user, Permission.IMPORT)
    if upload.user_id != user.pk:
        raise PermissionDenied
    stored = Upload.objects.select_for_update().only("mapping", "encoding").filter(pk=upload.pk).first()
    if stored and seen not in (None, stored.mapping_digest):
        raise ValidationError("The mapping has changed since this page was opened. Look it over again.")
    changes = {"mapping": asdict(mapping)} if mapping else {}
    movable = Upload.objects.filter(pk=upload.pk, state__in=_MAY_FOLLOW[to])
    moved = movable.update(state=to, problems=[], tries=0, **changes)
    if not moved:
        raise ValidationError(MOVED_ON)
    UploadProgress.objects.filter(upload=upload).delete()
    if to == State.IMPORTING:
        remember_mapping(upload)
    transaction.on_commit(wake_worker)


def discard_upload(*, user: User, upload: Upload) -> None:
    """Forget a file that was never imported."""
    deleted, _by_model = user.uploads.filter(pk=upload.pk, state__in=Upload.OPEN).delete()
    if not deleted:
        raise NothingChangedError(MOVED_ON)


def prune_uploads() -> None:
    """A file that was never imported holds reports which neither retention nor redaction reaches."""
    uploaded_before = timezone.now() - timedelta(days=DAYS_A_FILE_WAITS)
    Upload.objects.filter(state__in=Upload.OPEN, created_at__lt=uploaded_before).delete()


def run_uploads() -> None:
    """Do what is owed: finish undoing, and then check or import each file that waits, the oldest first."""
    discard_abandoned_imports()
    keep_waits_current()
    owed = Upload.objects.filter(state__in=(State.CHECKING, State.IMPORTING)).order_by("pk")
    if not owed.exists():
        return
    with lease("uploads") as held:
        if not held:
            return
        while upload := owed.first():
            problems = _try_to_run(upload)
            if problems:
                Upload.objects.filter(pk=upload.pk).update(state=State.REFUSED, problems=problems)


def _try_to_run(upload: Upload) -> list[str]:
    """Return the problems for which the file is refused, if any."""
    # Without this limit, a file that fills the disk or the memory would do so again and again.
    if upload.tries >= _MOST_TRIES:
        return [
            "The server could not finish this, and may be short of disk or memory. Tell an administrator."
        ]
    Upload.objects.filter(pk=upload.pk).update(tries=upload.tries + 1)
    file = upload.file()
    try:
        _run(upload, file)
    except TableError as error:
        return [*map(str, error.problems), *file.remarks()]
    except ValidationError as error:
        return error.messages
    except PermissionDenied:
        return ["You may no longer import reports."]
    except (DatabaseError, LeaseLostError):
        raise  # The work is still owed, and the next sweep tries again.
    except Exception:  # Trying again would only fail again.
        logger.exception("Import %s failed", upload.pk)
        return ["The file could not be read. Save it as CSV and try that."]
    return []


def _run(upload: Upload, file: TableFile) -> None:
    stored = Upload.objects.filter(pk=upload.pk)
    UploadProgress(upload=upload, started_at=timezone.now()).save()

    def progress(reached: Progress) -> None:
        UploadProgress.objects.filter(upload=upload).update(**asdict(reached))

    def finish(summary: Summary) -> None:
        # The summary outlasts the file, and retention does not reach it.
        summary.file_remarks = file.remarks(quoting=False)
        summary.forget_quotations()
        stored.update(state=State.DONE, summary=asdict(summary), batch=summary.batch, data=b"")

    mapping = Mapping(**upload.mapping)
    mapping.check(catalogue().graph)
    reports = PastReports(open_sheet(file), mapping)
    if upload.state == State.CHECKING:
        summary = check_reports(actor=upload.user, reports=reports, progress=progress)
        summary.file_remarks = file.remarks()
        stored.update(state=State.CHECKED, summary=asdict(summary))
    else:
        import_reports(actor=upload.user, reports=reports, progress=progress, on_finishing=finish)
