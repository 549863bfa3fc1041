"""A message only wakes a worker early. If it is lost, the periodic sweep finds the work."""

import threading
from contextlib import suppress

from django.conf import settings
from kombu.exceptions import OperationalError

from pse_reporting.celery import app
from pse_reporting.jobs.lanes import Lane
from pse_reporting.thread_locks import fork_safe_lock

_SECONDS_WORTH_DELIVERING = 60
_sending = fork_safe_lock()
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
