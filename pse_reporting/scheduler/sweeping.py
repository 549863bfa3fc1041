"""A sweep: running some jobs once each. Celery and the embedded worker both do this."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from django.db import Error, close_old_connections

from pse_reporting.events.scales.in_use import stored_scales, using
from pse_reporting.jobs.giving_way import giving_way, going_first
from pse_reporting.jobs.lanes import Lane
from pse_reporting.jobs.models import Job
from pse_reporting.privacy.jobs import introduce_as_worker
from pse_reporting.scheduler.registry import JOBS, BackgroundJob, jobs_in

logger = logging.getLogger(__name__)

_FAILING = "failing "  # With a job's name after it, it names the row that marks that job as failing.


def sweep(jobs: Sequence[BackgroundJob] = JOBS) -> None:
    """Do whatever the database says is owed. A job that fails stays owed, and holds up no other."""
    failing = failing_jobs()
    scales = stored_scales()
    for job in jobs:
        try:
            with using(scales):
                job.run()
            if job.name in failing:
                Job.objects.filter(name=_FAILING + job.name).delete()
        except Exception:
            logger.exception("%s failed and will be tried again", job.name)
            with suppress(Error):  # the database itself may be what failed
                Job.objects.get_or_create(name=_FAILING + job.name)


def sweep_as_worker(lane: Lane) -> None:
    """A sweep for a process that runs for ever, and must outlive a lost connection."""
    try:
        close_old_connections()
        introduce_as_worker()
        with going_first() if lane == Lane.ALERTS else giving_way():
            sweep(jobs_in(lane))
    except Error:
        logger.exception("The database did not answer")


def failing_jobs() -> list[str]:
    """The names of those whose last try failed."""
    marks = Job.objects.filter(name__startswith=_FAILING).values_list("name", flat=True)
    return [mark.removeprefix(_FAILING) for mark in marks]
