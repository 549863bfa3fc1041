"""One item that fails is recorded and tried again, and holds up no other."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, transaction

from pse_reporting.jobs.models import Failure

logger = logging.getLogger(__name__)


@contextmanager
def carrying_on(job: str, item: int) -> Iterator[None]:
    """Do one item's work in a transaction of its own."""
    try:
        with transaction.atomic():
            yield
            Failure.objects.filter(job=job, item=item).delete()
    except (OperationalError, InterfaceError):
        raise  # The database is at fault and not the item, so the whole job stays owed.
    except Exception as error:
        logger.exception("%s failed for item %s, which will be tried again", job, item)
        Failure.objects.update_or_create(job=job, item=item, defaults={"error": type(error).__name__})


def failed_items(*jobs: str) -> list[int]:
    return sorted(set(Failure.objects.filter(job__in=jobs).values_list("item", flat=True)))
