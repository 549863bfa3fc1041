"""The Celery app: `celery -A pse_reporting worker` and `celery -A pse_reporting beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pse_reporting.settings")

app = Celery("pse_reporting")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
