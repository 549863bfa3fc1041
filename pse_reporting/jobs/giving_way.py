"""On SQLite, work on many items lets requests and alerts go first.

SQLite has one writer at a time and no queue. Work that writes item after item would take the lock again
before anyone who is waiting had noticed that it was free.

Whatever goes first holds a shared lock on the data folder, which writes nothing. Whatever gives way starts
each transaction at a moment when nothing holds that lock.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.db import connection

if sys.platform != "win32":
    import fcntl

_MOST_SECONDS_GIVEN = 0.25  # So that a server which is never idle still gets its background work done.
_SECONDS_BETWEEN_LOOKS = 0.005

# The open folder, while this thread holds its shared lock.
_own_lock: ContextVar[int | None] = ContextVar("own_lock", default=None)


@contextmanager
def going_first() -> Iterator[None]:
    if not _writers_must_take_turns():
        yield
        return
    with _opened_folder() as folder, _noted_as_own(folder):
        fcntl.flock(folder, fcntl.LOCK_SH)
        yield


@contextmanager
def giving_way() -> Iterator[None]:
    """It can be used inside `going_first`, and the other way round. The inner one counts."""
    if not _writers_must_take_turns():
        yield
        return
    with _without_own_lock(), connection.execute_wrapper(_wait_before_beginning):
        yield


def _writers_must_take_turns() -> bool:
    return connection.vendor == "sqlite" and sys.platform != "win32"  # Windows has no such lock.


def _wait_before_beginning(execute: Callable[..., Any], sql: str, *details: Any) -> Any:
    if sql.startswith("BEGIN") and _own_lock.get() is None:
        _await_a_quiet_moment()
    return execute(sql, *details)


def _await_a_quiet_moment() -> None:
    gives_up_at = time.monotonic() + _MOST_SECONDS_GIVEN
    with _opened_folder() as folder:
        while time.monotonic() < gives_up_at:
            with suppress(BlockingIOError):
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            time.sleep(_SECONDS_BETWEEN_LOOKS)


@contextmanager
def _without_own_lock() -> Iterator[None]:
    folder = _own_lock.get()
    if folder is None:
        yield
        return
    fcntl.flock(folder, fcntl.LOCK_UN)
    try:
        with _noted_as_own(None):
            yield
    finally:
        fcntl.flock(folder, fcntl.LOCK_SH)


@contextmanager
def _noted_as_own(folder: int | None) -> Iterator[None]:
    token = _own_lock.set(folder)
    try:
        yield
    finally:
        _own_lock.reset(token)


@contextmanager
def _opened_folder() -> Iterator[int]:
    """Closing it lets go of its lock."""
    folder = os.open(settings.DATA_DIR, os.O_RDONLY)
    try:
        yield folder
    finally:
        os.close(folder)
