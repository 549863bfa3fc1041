"""Named counters, which also serve as locks."""

import uuid

from django.db import connection, transaction

from pse_reporting.jobs.models import Counter
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.remembering import remembered
from pse_reporting.rows import number_with_key


def lock(name: str) -> Counter:
    """Hold the counter until the transaction ends."""
    held = Counter.objects.select_for_update().filter(name=name)
    counter = held.first()
    if counter is not None:
        return counter
    # Two can be the first at once, and PostgreSQL would log the time of the INSERT that failed.
    Counter.objects.bulk_create([Counter(name=name)], ignore_conflicts=True)
    return held.get()


def advance(name: str) -> int:
    """The next number. The row stays locked, so numbers are in commit order; ids are not."""
    counter = lock(name)
    counter.value += 1
    counter.stamp = uuid.uuid4()
    counter.save()
    transaction.on_commit(wake_worker)
    return counter.value


def value(name: str) -> int:
    return number_with_key(Counter, name, "value")


def stamp(name: str) -> uuid.UUID | None:
    return _stamps().get(name)


@remembered
def _stamps() -> dict[str, uuid.UUID]:
    """There are few counters, and a page asks for several. Plain SQL saves the ORM's time at every step."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT name, stamp FROM {Counter._meta.db_table}")
        return {name: uuid.UUID(str(stored)) for name, stored in cursor.fetchall()}
