"""The Celery app: `celery -A pse_reporting worker` and `celery -A pse_reporting beat`."""

import os

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pse_reporting.settings")

app = Celery("pse_reporting")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["pse_reporting.scheduler"])


def make_way_for_pages(**_: object) -> None:
    if hasattr(os, "nice"):
        os.nice(10)


signals.worker_process_init.connect(make_way_for_pages)
