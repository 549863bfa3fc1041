"""On SQLite, background work lets people go first.

SQLite has one writer at a time and no queue. A job that writes item after item would take the lock again
before anyone who is waiting had noticed that it was free.

Each request holds a shared lock on the data folder, which writes nothing, and a job looks for a moment when
none does.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import connection

_MOST_SECONDS_GIVEN = 0.25  # So that a server which is never idle still gets its background work done.
_SECONDS_BETWEEN_LOOKS = 0.01


@contextmanager
def someone_waiting() -> Iterator[None]:
    """For as long as a request is being answered."""
    with _lock_on_the_folder(is_shared=True):
        yield


def give_way() -> None:
    """Wait until no request is being answered, or for a moment at most."""
    if connection.in_atomic_block:
        return  # The requests would be waiting for this very transaction.
    gives_up_at = time.monotonic() + _MOST_SECONDS_GIVEN
    while time.monotonic() < gives_up_at:
        with suppress(BlockingIOError), _lock_on_the_folder(is_shared=False):
            return
        time.sleep(_SECONDS_BETWEEN_LOOKS)


@contextmanager
def _lock_on_the_folder(*, is_shared: bool) -> Iterator[None]:
    """The exclusive one raises BlockingIOError if it cannot be had at once."""
    if sys.platform == "win32" or connection.vendor != "sqlite":
        yield
        return
    import fcntl  # Windows has none.

    folder = os.open(settings.DATA_DIR, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_SH if is_shared else fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(folder)
