import uuid

from django.db import transaction

from pse_reporting.jobs.models import Counter
from pse_reporting.jobs.waking import wake_worker


def lock(name: str) -> Counter:
    """Hold the counter until the transaction ends."""
    return Counter.objects.select_for_update().get_or_create(name=name)[0]


def advance(name: str) -> int:
    """The next number. The row stays locked, so numbers are in commit order; ids are not."""
    counter = lock(name)
    counter.value += 1
    counter.stamp = uuid.uuid4()
    counter.save()
    transaction.on_commit(wake_worker)
    return counter.value


def value(name: str) -> int:
    return Counter.objects.filter(name=name).values_list("value", flat=True).first() or 0


def stamp(name: str) -> uuid.UUID | None:
    return Counter.objects.filter(name=name).values_list("stamp", flat=True).first()
