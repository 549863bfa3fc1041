"""The Celery app: `celery -A pse_reporting worker` and `celery -A pse_reporting beat`."""

import os

from celery import Celery, signals

from pse_reporting.jobs.lanes import BULK_QUEUE

_NICENESS = 10

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pse_reporting.settings")
# Django's checks load every page, which the worker and beat seldom need.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("pse_reporting")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["pse_reporting.scheduler"])


def takes_from(queue: str) -> bool:
    """Whether this worker does. One that was started without `--queues` takes from both."""
    return queue in app.amqp.queues.consume_from


def make_way_for_pages() -> None:
    """Lower this process's priority, so that background work does not slow the web server."""
    if hasattr(os, "nice"):  # Windows has none
        os.nice(_NICENESS)


def _set_priority(**_: object) -> None:
    if takes_from(BULK_QUEUE):
        make_way_for_pages()


signals.worker_process_init.connect(_set_priority)
