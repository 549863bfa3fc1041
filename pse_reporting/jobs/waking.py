"""A message only wakes a worker early. If it is lost, the periodic sweep finds the work."""

import os
import threading
from contextlib import suppress

from django.conf import settings
from kombu.exceptions import OperationalError

from pse_reporting.celery import app
from pse_reporting.jobs.lanes import Lane

_SECONDS_WORTH_DELIVERING = 60
_sending = threading.Lock()
_is_wanted = threading.Event()


def wake_worker() -> None:
    if settings.REDIS_URL:
        _is_wanted.set()
        _start_sending()


def _start_sending() -> None:
    """From a thread, so that a broker that is down or hanging delays no request."""
    if _sending.acquire(blocking=False):
        threading.Thread(target=_send, daemon=True).start()


def _send() -> None:
    _is_wanted.clear()
    try:
        with suppress(OperationalError):
            for lane in Lane:
                app.send_task(lane.task, retry=False, expires=_SECONDS_WORTH_DELIVERING)
    finally:
        _sending.release()
    if _is_wanted.is_set():  # The worker may have looked before this newer work was there.
        _start_sending()


def _forget_the_parents_sending() -> None:
    """A forked process does not get the thread that would release the lock."""
    if _sending.locked():
        _sending.release()


if hasattr(os, "register_at_fork"):  # Windows has none
    os.register_at_fork(after_in_child=_forget_the_parents_sending)
