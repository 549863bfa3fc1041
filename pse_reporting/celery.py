"""The Celery app: `celery -A pse_reporting worker` and `celery -A pse_reporting beat`."""

import os

from celery import Celery, signals

_NICENESS = 10

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pse_reporting.settings")
# Django's checks load every page, which the worker and beat seldom need.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("pse_reporting")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["pse_reporting.scheduler"])


def make_way_for_pages(**_: object) -> None:
    """Lower this process's priority, so that background work does not slow the web server."""
    if hasattr(os, "nice"):  # Windows has none
        os.nice(_NICENESS)


signals.worker_process_init.connect(make_way_for_pages)
