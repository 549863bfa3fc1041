"""Rewriting PostgreSQL's tables, since a plain VACUUM only marks an old row's space as free.

A rewrite locks its table. So it is cancelled as soon as a page or an API call waits, and is tried again.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection, transaction
from django.db.models import Model

from pse_reporting.declare import fields_holding
from pse_reporting.events.words import postgres_index
from pse_reporting.jobs.leases import done
from pse_reporting.jobs.models import Job
from pse_reporting.privacy.belonging import PRIVATE, models_holding

_WORKER = "pse worker"
_SECONDS_BETWEEN_CHECKS = 0.02
_SECONDS_FOR_SNAPSHOTS = 2
_SECONDS_FOR_A_LOCK = 2
_SECONDS_FOR_OTHER_TRANSACTIONS = 60
_INTERRUPTIONS = ("57014", "55P03", "40P01")  # cancelled, lock not available, deadlock

# A standby that reports its snapshots belongs to no database.
_HAS_OLDER_SNAPSHOT = """
    SELECT EXISTS (
        SELECT FROM pg_stat_activity
        WHERE (datname = current_database() OR datname IS NULL) AND age(backend_xmin) >= age(%(now)s::xid)
    ) OR EXISTS (
        SELECT FROM pg_replication_slots WHERE greatest(age(xmin), age(catalog_xmin)) >= age(%(now)s::xid)
    )
"""
# Any lock that they wait for counts, since its holder may be a worker that is waiting for the rewrite.
_SOMEONE_WAITS = """
    SELECT EXISTS (
        SELECT FROM pg_locks JOIN pg_stat_activity USING (pid)
        WHERE NOT granted AND datname = current_database() AND pid <> %(purge)s
            AND application_name <> %(worker)s
    )
"""


class PostponedError(Exception):
    """Someone else needs the database, or can still see the old rows."""


def introduce_as_worker() -> None:
    """A rewrite does not give way to workers, whose sweeps would never let a large table finish."""
    if connection.vendor == "postgresql":
        _value_of("SELECT set_config('application_name', %(name)s, false)", name=_WORKER)


def rewrite_tables(*, through: int) -> None:
    """Each table's progress is kept, so that one interruption does not undo the rest."""
    _outlast_snapshots()
    for model in models_holding(*PRIVATE):
        _purge_once(model._meta.db_table, through, partial(_rewrite_model, model))
    _purge_once(postgres_index.TABLE, through, _rewrite_word_index)
    with _waiting_at_most(_SECONDS_FOR_OTHER_TRANSACTIONS):
        postgres_index.put_back_trigrams()
    # The planner's statistics quote common values, and their old rows are kept like any others.
    _outlast_snapshots()
    with _giving_way():
        _rewrite("pg_statistic")


def _purge_once(table: str, through: int, purge: Callable[[], None]) -> None:
    job = f"purged {table}"
    if done(job) < through:
        with _giving_way():
            purge()
        Job.objects.update_or_create(name=job, defaults={"done": through})


def _rewrite_model(model: type[Model]) -> None:
    _rewrite(model._meta.db_table)
    _renew_statistics(model)


def _rewrite_word_index() -> None:
    """A rewrite would build the trigrams again, and keep the table locked for all that time."""
    postgres_index.build()
    postgres_index.drop_trigrams()
    _rewrite(postgres_index.TABLE)


def _outlast_snapshots() -> None:
    """A rewrite keeps every old row that an open transaction, such as a backup, could still see."""
    now = _value_of("SELECT pg_current_xact_id()::xid::text")
    gives_up_at = time.monotonic() + _SECONDS_FOR_SNAPSHOTS
    while _value_of(_HAS_OLDER_SNAPSHOT, now=now):
        if time.monotonic() > gives_up_at:
            raise PostponedError
        time.sleep(_SECONDS_BETWEEN_CHECKS)


def _rewrite(table: str) -> None:
    file_before = _value_of("SELECT pg_relation_filenode(%(table)s)", table=table)
    _run(f"VACUUM FULL {connection.ops.quote_name(table)}")
    # If the user does not own the table, VACUUM only warns, and the table keeps its file.
    if _value_of("SELECT pg_relation_filenode(%(table)s)", table=table) == file_before:
        raise ImproperlyConfigured(f"The database's user must own it, to rewrite {table}.")


@transaction.atomic
def _renew_statistics(model: type[Model]) -> None:
    quoted = connection.ops.quote_name
    table = quoted(model._meta.db_table)
    # ANALYZE leaves an empty table's statistics as they were. Restating a column's type drops them.
    for field in fields_holding(model, *PRIVATE):
        _run(f"ALTER TABLE {table} ALTER {quoted(str(field.column))} TYPE {field.db_type(connection)}")
    _run(f"ANALYZE {table}")


@contextmanager
def _giving_way() -> Iterator[None]:
    """The statements inside it are cancelled as soon as anyone but a worker waits for a lock."""
    finished = threading.Event()
    watching = threading.Event()
    purge_pid = _value_of("SELECT pg_backend_pid()")
    watcher = threading.Thread(target=_cancel_for_others, args=(purge_pid, watching, finished), daemon=True)
    with _waiting_at_most(_SECONDS_FOR_A_LOCK):
        watcher.start()
        try:
            if not watching.wait(_SECONDS_FOR_A_LOCK):
                raise PostponedError
            yield
        finally:
            finished.set()
            watcher.join()


@contextmanager
def _waiting_at_most(seconds: int) -> Iterator[None]:
    """A statement that waits longer for a lock, or is interrupted, postpones the purge."""
    _run(f"SET lock_timeout = '{seconds}s'")
    try:
        yield
    except OperationalError as error:
        if getattr(error.__cause__, "pgcode", None) in _INTERRUPTIONS:
            raise PostponedError from error
        raise
    finally:
        _run("RESET lock_timeout")


def _cancel_for_others(purge_pid: int, watching: threading.Event, finished: threading.Event) -> None:
    """It runs in a thread, and so on a connection of its own."""
    with closing(connection):
        introduce_as_worker()
        while not finished.is_set():
            if _value_of(_SOMEONE_WAITS, purge=purge_pid, worker=_WORKER):
                _value_of("SELECT pg_cancel_backend(%(purge)s)", purge=purge_pid)
            watching.set()
            finished.wait(_SECONDS_BETWEEN_CHECKS)


def _value_of(query: str, **parameters: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return cursor.fetchone()[0]


def _run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
