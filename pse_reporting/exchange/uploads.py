"""Imports from the browser, and remembered mappings."""

import hashlib
import logging
from dataclasses import asdict

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import DatabaseError, transaction

from ontology.tables import TableError
from ontology.text import squash
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.exchange.importing import check_reports, import_reports, undo_import
from pse_reporting.exchange.mapping import Mapping, familiar_headings, propose_mapping
from pse_reporting.exchange.models import SavedMapping, Upload
from pse_reporting.exchange.past_reports import PastReports
from pse_reporting.exchange.sheets import Sheet
from pse_reporting.jobs.leases import LeaseLostError, lease
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.taxonomy.queries import catalogue

State = Upload.State
logger = logging.getLogger(__name__)
_MAY_FOLLOW = {
    State.MAPPING: (State.MAPPING, State.REFUSED, State.CHECKED),
    State.CHECKING: (State.MAPPING, State.REFUSED, State.CHECKED),
    State.IMPORTING: (State.CHECKED,),
    State.UNDOING: (State.DONE,),
}


def open_sheet(data: bytes | memoryview) -> Sheet:
    remembered = {squash(h) for saved in SavedMapping.objects.all() for h in saved.mapping["columns"]}
    return Sheet(bytes(data), familiar_headings(catalogue().graph) | remembered)


def _signature(headings: list[str]) -> str:
    return hashlib.sha256(" ".join(sorted(map(squash, headings))).encode()).hexdigest()


def remembered_mapping(sheet: Sheet) -> Mapping | None:
    saved = SavedMapping.objects.filter(signature=_signature(sheet.headings)).last()
    return Mapping(**saved.mapping).fitted_to(sheet.headings) if saved else None


@transaction.atomic
def start_upload(*, user: User, name: str, data: bytes, sheet: Sheet) -> Upload:
    require(user, Permission.IMPORT)
    mapping = remembered_mapping(sheet) or propose_mapping(sheet.headings, catalogue().graph)
    upload = Upload.objects.create(user=user, name=name[:NAME_LENGTH], data=data, mapping=asdict(mapping))
    audit.record(user, "upload.started", upload)
    return upload


@transaction.atomic
def advance_upload(*, user: User, upload: Upload, to: Upload.State, mapping: Mapping | None = None) -> None:
    require(user, Permission.IMPORT)
    if upload.user_id != user.pk:
        raise PermissionDenied
    changes = {"mapping": asdict(mapping)} if mapping else {}
    if not Upload.objects.filter(pk=upload.pk, state__in=_MAY_FOLLOW[to]).update(
        state=to, progress="", problems=[], **changes
    ):
        raise ValidationError("The import has moved on since this page was opened.")
    if to == State.IMPORTING:
        remembered = {"signature": _signature(list(upload.mapping["columns"])), "mapping": upload.mapping}
        SavedMapping.objects.filter(name=upload.name).delete()
        SavedMapping.objects.create(name=upload.name, **remembered)
    transaction.on_commit(wake_worker)


def discard_upload(*, user: User, upload: Upload) -> None:
    """Forget a file that was never imported."""
    user.uploads.filter(pk=upload.pk, state__in=_MAY_FOLLOW[State.MAPPING]).delete()


def run_uploads() -> None:
    owed = Upload.objects.filter(state__in=Upload.OWED).order_by("pk")
    if not owed.exists():
        return
    with lease("uploads") as held:
        while held and (upload := owed.first()):
            stored = Upload.objects.filter(pk=upload.pk)
            failed = State.DONE if upload.state == State.UNDOING else State.REFUSED
            try:
                _run(upload)
            except TableError as error:
                stored.update(state=failed, problems=[str(problem) for problem in error.problems])
            except ValidationError as error:
                stored.update(state=failed, problems=error.messages)
            except (DatabaseError, LeaseLostError):
                raise  # still owed
            except Exception:  # trying again would only fail again
                logger.exception("Import %s failed", upload.pk)
                stored.update(
                    state=failed, problems=["The file could not be read. Save it as CSV and try that."]
                )


def _run(upload: Upload) -> None:
    stored = Upload.objects.filter(pk=upload.pk)
    if upload.state == State.UNDOING:
        if upload.batch:
            undo_import(actor=upload.user, batch=upload.batch)
        stored.update(state=State.UNDONE)
        return

    def progress(stage: str, rows: int) -> None:
        stored.update(progress=f"{rows:,} rows {stage}")

    mapping = Mapping(**upload.mapping)
    mapping.check(catalogue().graph)
    reports = PastReports(open_sheet(upload.data), mapping)
    if upload.state == State.CHECKING:
        stored.update(state=State.CHECKED, summary=asdict(check_reports(reports, progress)[0]))
    else:
        summary = import_reports(actor=upload.user, reports=reports, progress=progress)
        stored.update(state=State.DONE, summary=asdict(summary), batch=summary.batch, data=b"")
