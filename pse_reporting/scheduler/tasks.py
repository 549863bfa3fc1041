"""Celery's tasks: one for each lane. They take no arguments, since the database says what is owed."""

from contextlib import suppress

from django.conf import settings
from filelock import FileLock, Timeout

from pse_reporting.celery import app, takes_from
from pse_reporting.jobs.lanes import URGENT_QUEUE, Lane
from pse_reporting.scheduler.sweeping import sweep_as_worker


def send_alerts() -> None:
    sweep_as_worker(Lane.ALERTS)


def do_routine_work() -> None:
    sweep_as_worker(Lane.ROUTINE)


def do_bulk_work() -> None:
    """A worker that also takes urgent work gives one process to this, and keeps the others free."""
    if not takes_from(URGENT_QUEUE):
        sweep_as_worker(Lane.BULK)
        return
    with suppress(Timeout), FileLock(settings.DATA_DIR / "bulk-work.lock", blocking=False):
        sweep_as_worker(Lane.BULK)


app.task(name=Lane.ALERTS.task)(send_alerts)
app.task(name=Lane.ROUTINE.task)(do_routine_work)
app.task(name=Lane.BULK.task)(do_bulk_work)
