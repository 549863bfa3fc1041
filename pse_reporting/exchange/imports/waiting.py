"""What the person who uploaded a file is still waiting for."""

import math
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.utils import timezone

from pse_reporting.exchange.imports.progress import (
    STAGES_OF_A_CHECK,
    STAGES_OF_AN_IMPORT,
    Progress,
    progress_of_reading,
    time_left,
)
from pse_reporting.exchange.models import Stage, Upload, UploadProgress
from pse_reporting.matching.text.event_readings import unread_in

State = Upload.State


@dataclass(frozen=True)
class Wait:
    progress: Progress
    share: float
    time_left: timedelta | None

    @property
    def percent(self) -> int:
        return math.floor(self.share * 100)

    @property
    def minutes_left(self) -> int | None:
        return None if self.time_left is None else round(self.time_left / timedelta(minutes=1))


def wait_for(upload: Upload) -> Wait | None:
    """None before the worker has begun, and once the check is over or the reports can be searched."""
    noted = UploadProgress.objects.filter(upload=upload).first()
    if noted is None:
        return None
    progress = _progress_of(upload, noted)
    if progress is None:
        return None
    stages = STAGES_OF_A_CHECK if upload.state == State.CHECKING else STAGES_OF_AN_IMPORT
    share = progress.share_of(stages)
    share_before = _as_noted(noted).share_of(stages) if noted.stage == Stage.READING else 0
    elapsed = timezone.now() - noted.started_at
    return Wait(progress, share, time_left(share, elapsed, share_before=share_before))


def keep_waits_current() -> None:
    """Time the reading from its own start, and end each wait, or a later reading would seem to resume it."""
    for noted in UploadProgress.objects.select_related("upload").defer("upload__data"):
        if noted.upload.is_busy:
            continue
        progress = _progress_of(noted.upload, noted)
        # Someone may have just started its next step.
        unchanged = UploadProgress.objects.filter(pk=noted.pk, started_at=noted.started_at)
        if progress is None:
            unchanged.delete()
        elif progress.stage == Stage.READING and noted.stage != Stage.READING:
            unchanged.update(started_at=timezone.now(), **asdict(progress))


def _as_noted(noted: UploadProgress) -> Progress:
    return Progress(Stage(noted.stage), noted.done, noted.total)


def _progress_of(upload: Upload, noted: UploadProgress) -> Progress | None:
    if upload.state in (State.CHECKING, State.IMPORTING):
        return _as_noted(noted)
    if upload.state == State.DONE and upload.batch:
        unread = unread_in(upload.batch)
        return progress_of_reading(unread=unread, total=upload.summary["new"]) if unread else None
    return None
