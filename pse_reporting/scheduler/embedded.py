"""The embedded worker's lanes. With no broker to wake them, they watch the database for commits."""

import time

from django.db import DEFAULT_DB_ALIAS, Error, connections

from pse_reporting.jobs.lanes import Lane
from pse_reporting.scheduler.sweeping import sweep_as_worker

_SECONDS_BETWEEN_LOOKS = {Lane.ALERTS: 0.25, Lane.ROUTINE: 0.5, Lane.BULK: 0.5}
# Some work falls due by the clock, such as a retry or a lease that has expired.
_MOST_SECONDS_BETWEEN_SWEEPS = 15
# The answer to each changes when another connection commits.
_COMMIT_MARKS = {"sqlite": "PRAGMA data_version", "postgresql": "SELECT pg_current_snapshot()::text"}


class CommitWatcher:
    """It has a connection of its own, so that it sees the worker's own commits too."""

    def __init__(self) -> None:
        self._connection = connections.create_connection(DEFAULT_DB_ALIAS)
        self._last_mark: object = None

    def has_seen_a_commit(self) -> bool:
        """Since it was last asked. When the database does not answer, it assumes so."""
        mark: object
        try:
            with self._connection.cursor() as cursor:
                cursor.execute(_COMMIT_MARKS[self._connection.vendor])
                mark = cursor.fetchone()
        except Error:
            self._connection.close()
            mark = object()
        has_changed = mark != self._last_mark
        self._last_mark = mark
        return has_changed


def keep_sweeping(lane: Lane) -> None:
    watcher = CommitWatcher()
    next_sweep_by = 0.0
    while True:
        if watcher.has_seen_a_commit() or time.monotonic() > next_sweep_by:
            sweep_as_worker(lane)
            next_sweep_by = time.monotonic() + _MOST_SECONDS_BETWEEN_SWEEPS
        time.sleep(_SECONDS_BETWEEN_LOOKS[lane])
