"""One process at a time does a job. A lease that its holder stops renewing expires."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import Q
from django.db.models.functions import Now

from pse_reporting.jobs.models import Job
from pse_reporting.rows import number_with_key

LEASE = timedelta(seconds=30)
_RENEWALS_A_LEASE = 3
_SECONDS_BETWEEN_TRIES = 0.2


class LeaseLostError(Exception):
    """The lease expired, and another process has the job now."""


@dataclass(frozen=True)
class Lease:
    name: str
    holder: uuid.UUID

    def renew(self, **progress: int) -> None:
        held = Job.objects.filter(name=self.name, holder=self.holder)
        if not held.update(leased_until=Now() + LEASE, **progress):
            raise LeaseLostError(f"Another process has taken over the job “{self.name}”.")


@contextmanager
def lease(name: str, *, wait: bool = False) -> Iterator[Lease | None]:
    """Hold the job's lease, which a thread keeps renewing. Yields None if another process has it."""
    Job.objects.get_or_create(name=name)
    held = Lease(name, uuid.uuid4())
    while not _take(held):
        if not wait:
            yield None
            return
        wait_a_moment()
    released = threading.Event()
    threading.Thread(target=_keep_renewing, args=(held, released), daemon=True).start()
    try:
        yield held
    finally:
        released.set()
        Job.objects.filter(name=name, holder=held.holder).update(holder=None, leased_until=None)


@contextmanager
def claim(name: str) -> Iterator[Lease | None]:
    """A lease on one piece of a backlog. It leaves no row behind."""
    with lease(name) as held:
        yield held
    if held:
        Job.objects.filter(name=name, holder=None).delete()


def wait_a_moment() -> None:
    """For another process to let go."""
    time.sleep(_SECONDS_BETWEEN_TRIES)


def _take(wanted: Lease) -> bool:
    free = Job.objects.filter(Q(leased_until=None) | Q(leased_until__lt=Now()), name=wanted.name)
    return free.update(holder=wanted.holder, leased_until=Now() + LEASE) > 0


def _keep_renewing(held: Lease, released: threading.Event) -> None:
    while not released.wait(LEASE.total_seconds() / _RENEWALS_A_LEASE):
        with suppress(DatabaseError, LeaseLostError), closing(connection):
            held.renew()


def done(name: str) -> int:
    """How far the job has got."""
    return number_with_key(Job, name, "done")


def work_through(name: str, owed: Callable[[], int], do_slice: Callable[[int, int], int]) -> None:
    """Run slices until the job has reached `owed()`. A slice returns how far it got, and may run twice."""
    end = owed()  # It is asked only once, or steady work would keep the other jobs waiting.
    if done(name) >= end:
        return
    with lease(name) as held, suppress(LeaseLostError):
        if held is None:
            return
        reached = done(name)
        while reached < end:
            held.renew(done=do_slice(reached, end))
            reached = done(name)
