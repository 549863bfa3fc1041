"""The embedded worker: one process for urgent work, and a child at low priority for bulk work."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

import django
from django.db import connections

from pse_reporting.celery import make_way_for_pages
from pse_reporting.jobs.lanes import Lane

# An alert waits this long for the interpreter after each statement, while routine work is being done.
_SECONDS_A_THREAD_RUNS = 0.0005


def work() -> NoReturn:
    """It stops when its input closes, or when its child dies. The server then starts it again."""
    connections.close_all()  # A forked child must not share them.
    bulk_worker = multiprocessing.Process(target=_do_bulk_work)
    bulk_worker.start()
    sys.setswitchinterval(_SECONDS_A_THREAD_RUNS)
    _sweep_in_threads(Lane.ALERTS, Lane.ROUTINE)
    threading.Thread(target=_exit_after, args=(bulk_worker.join,), daemon=True).start()
    _exit_after(lambda: os.read(sys.stdin.fileno(), 1))


def _do_bulk_work() -> None:
    django.setup()  # Where there is no fork, the child starts afresh.
    make_way_for_pages()
    _sweep_in_threads(Lane.BULK)
    parent = multiprocessing.parent_process()
    assert parent
    _exit_after(parent.join)


def _sweep_in_threads(*lanes: Lane) -> None:
    from pse_reporting.scheduler.embedded import keep_sweeping  # It needs Django to be set up.

    for lane in lanes:
        threading.Thread(target=keep_sweeping, args=(lane,), daemon=True).start()


def _exit_after(wait: Callable[[], object]) -> NoReturn:
    wait()
    os._exit(0)  # A job can stop anywhere, but Python cannot be torn down under one.
