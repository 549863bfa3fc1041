"""How fast one worker and two read a backlog of reports."""

import time
from concurrent.futures import ThreadPoolExecutor

from django.db import transaction

from benchmarks.harness.installation import Installation
from benchmarks.harness.processes import eventually
from pse_reporting.jobs import counters
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text.cases import case_of_text
from pse_reporting.matching.text.event_readings import finish_readings

_BACKLOG = 6_000
_WORKERS_READY = "benchmark workers ready"
_SECONDS_TO_WAIT = 600


def seconds_to_read(installation: Installation, worker_count: int) -> float:
    """This process must be using the installation's database."""
    ready_before = counters.value(_WORKERS_READY)
    with ThreadPoolExecutor(worker_count) as pool:
        workers = [pool.submit(installation.call, read_when_owed) for _ in range(worker_count)]
        eventually(lambda: counters.value(_WORKERS_READY) == ready_before + worker_count, _SECONDS_TO_WAIT)
        _owe_the_backlog()
        start = time.time()
        finished_at = max(worker.result() for worker in workers)
    return float(finished_at - start)


def read_when_owed() -> float:
    """The worker's own job, once its models are loaded. Returns when it had finished."""
    finish_readings()
    case_of_text("The models are loaded by a first text.", {})
    with transaction.atomic():
        counters.advance(_WORKERS_READY)
    eventually(Reading.objects.filter(edition=Reading.OWED).exists, _SECONDS_TO_WAIT, pause=0.05)
    finish_readings()
    return time.time()


def _owe_the_backlog() -> None:
    oldest_ids = Reading.objects.order_by("pk").values("pk")[:_BACKLOG]
    Reading.objects.filter(pk__in=oldest_ids).update(edition=Reading.OWED)
