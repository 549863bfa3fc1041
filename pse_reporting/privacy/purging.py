"""Clearing erased text out of the database's files, without keeping anyone waiting."""

from contextlib import suppress

from django.db import connection
from django.db.models import Max

from pse_reporting.events.changes import erasures
from pse_reporting.events.words import sqlite_index
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.search.index import tidy_index
from pse_reporting.matching.text.loaded_models import stored_finder, stored_suggester
from pse_reporting.privacy import postgres_purging
from pse_reporting.privacy.postgres_purging import PostponedError

PURGING = "purging"
_SQLITE_WAIT_MILLISECONDS = 100


def purge_files() -> None:
    """A purge that is postponed stays owed, and the next sweep goes on with it."""
    with suppress(PostponedError):
        work_through(PURGING, _erasures_to_purge, _purge)


def _erasures_to_purge() -> int:
    """The newest one that the suggester and the entity finder have been trained without."""
    suggester = stored_suggester()
    finder = stored_finder()
    if suggester is None or finder is None:
        return 0
    unlearned = erasures(0, min(suggester.through, finder.through))
    return int(unlearned.aggregate(newest=Max("number"))["newest"] or 0)


def _purge(start: int, end: int) -> int:
    tidy_index()  # It takes the erased words out of this machine's index
    if connection.vendor == "sqlite":
        sqlite_index.merge_away_erased_text()
        _empty_write_ahead_log()
    else:
        postgres_purging.rewrite_tables(through=end)
    return end


def _empty_write_ahead_log() -> None:
    """`secure_delete` has zeroed the pages, but the log has their old versions."""
    with connection.cursor() as cursor:
        usual_wait = cursor.execute("PRAGMA busy_timeout").fetchone()[0]
        # Writers wait for as long as the checkpoint waits for a reader, such as a backup.
        cursor.execute(f"PRAGMA busy_timeout = {_SQLITE_WAIT_MILLISECONDS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")  # most of the copying, beside the writers
            is_blocked = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_wait}")
    if is_blocked:
        raise PostponedError
