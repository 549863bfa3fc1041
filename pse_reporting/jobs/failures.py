"""One item that fails is recorded and tried again, and holds up no other."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, transaction

from pse_reporting.jobs.leases import work_through
from pse_reporting.jobs.models import Failure

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_TRIES = 60


@contextmanager
def carrying_on(job: str, item: int) -> Iterator[None]:
    """Do one item's work in a transaction of its own."""
    with noting_failure(job, item), transaction.atomic():
        yield
        forget_failures(job, [item])


@contextmanager
def noting_failure(job: str, item: int) -> Iterator[None]:
    """For work on one item that writes nothing, and so should hold no transaction open."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise  # The database is at fault and not the item, so the whole job stays owed.
    except Exception as error:
        logger.exception("%s failed for item %s, which will be tried again", job, item)
        Failure.objects.update_or_create(job=job, item=item, defaults={"error": type(error).__name__})


def forget_failures(job: str, items: list[int]) -> None:
    Failure.objects.filter(job=job, item__in=items).delete()


def failed_items(*jobs: str) -> list[int]:
    return sorted(set(Failure.objects.filter(job__in=jobs).values_list("item", flat=True)))


def try_again(*jobs: str, do_items: Callable[[list[int]], None]) -> None:
    """Give `do_items` the items that these jobs failed at, at most once a minute."""

    def do_slice(start: int, end: int) -> int:
        do_items(failed_items(*jobs))
        return end

    if failed_items(*jobs):
        work_through(f"{jobs[0]} again", _retry_number, do_slice)


def _retry_number() -> int:
    """It follows the clock and not the failure, so that the stored number does not date a report."""
    return int(time.time()) // _SECONDS_BETWEEN_TRIES
