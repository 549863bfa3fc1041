"""All background work. Celery and the embedded worker run the same sweep."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from django.conf import settings
from django.db import Error, close_old_connections
from filelock import FileLock, Timeout

from pse_reporting.audit.jobs import seal
from pse_reporting.celery import app
from pse_reporting.events.scales.in_use import stored_scales, using
from pse_reporting.exchange.imports.jobs import exclude_new_accounts, run_uploads
from pse_reporting.insights.clusters.jobs import update_clusters
from pse_reporting.insights.factors.jobs import update_factor_maps
from pse_reporting.insights.missing_terms.jobs import apply_waiting_retaggings, offer_past_events
from pse_reporting.insights.recommender.jobs import update_recommender
from pse_reporting.jobs.jobs import forget_old_forms
from pse_reporting.jobs.models import Job
from pse_reporting.matching.feedback.jobs import update_weights
from pse_reporting.matching.search.jobs import rescore_votes, update_matrices
from pse_reporting.matching.text.jobs import update_mentions, update_readings, update_relatedness
from pse_reporting.notices.jobs import send_owed_mail
from pse_reporting.privacy.jobs import apply_retention, introduce_as_worker, purge_files, tell_officers
from pse_reporting.reviews.handover.jobs import hand_over_work
from pse_reporting.reviews.investigations.jobs import draft_timelines
from pse_reporting.reviews.jobs import chase_and_judge
from pse_reporting.reviews.triage.jobs import (
    flag_earlier_concerns,
    flag_suggested_concerns,
    reroute_open_events,
    route_events,
)
from pse_reporting.scheduler.pruning import prune_old_rows

logger = logging.getLogger(__name__)

HEARTBEAT = "heartbeat"
FAILING = "failing "  # with a job's name after it, it names the row that marks that job as failing
_SECONDS_A_BEAT = 30


def beat() -> None:
    """Show that the worker is alive. The time is rounded, so that it does not date whatever woke it."""
    now = int(time.time()) // _SECONDS_A_BEAT * _SECONDS_A_BEAT
    if not Job.objects.filter(name=HEARTBEAT, done=now).exists():
        Job.objects.update_or_create(name=HEARTBEAT, defaults={"done": now})


# An alert must not wait for an import or a training, so the embedded worker runs these side by side.
QUICK = (
    beat,
    exclude_new_accounts,
    route_events,
    seal,
    hand_over_work,
    tell_officers,
    send_owed_mail,
    update_weights,
    draft_timelines,
)
SLOW = (
    flag_earlier_concerns,
    run_uploads,
    update_readings,
    flag_suggested_concerns,
    reroute_open_events,
    update_mentions,
    update_matrices,
    rescore_votes,
    update_relatedness,
    chase_and_judge,
    apply_waiting_retaggings,
    offer_past_events,
    update_clusters,
    update_factor_maps,
    update_recommender,
    apply_retention,
    purge_files,
    forget_old_forms,
    prune_old_rows,
)


def sweep(jobs: Sequence[Callable[[], object]] = (*QUICK, *SLOW)) -> None:
    """Do whatever the database says is owed. A job that fails stays owed, and holds up no other."""
    failing = set(Job.objects.filter(name__startswith=FAILING).values_list("name", flat=True))
    scales = stored_scales()
    for job in jobs:
        mark = FAILING + job.__name__
        try:
            with using(scales):
                job()
            if mark in failing:
                Job.objects.filter(name=mark).delete()
        except Exception:
            logger.exception("%s failed and will be tried again", job.__name__)
            with suppress(Error):  # the database itself may be what failed
                Job.objects.get_or_create(name=mark)


def sweep_as_worker(jobs: Sequence[Callable[[], object]]) -> None:
    """A sweep for a process that runs for ever, and must outlive a lost connection."""
    try:
        close_old_connections()
        introduce_as_worker()
        sweep(jobs)
    except Error:
        logger.exception("The database did not answer")


def take_turn() -> None:
    """One of a machine's Celery processes at a time does slow jobs, leaving the others free for alerts."""
    sweep_as_worker(QUICK)
    with suppress(Timeout), FileLock(settings.DATA_DIR / "slow-jobs.lock", blocking=False):
        sweep_as_worker(SLOW)


app.task(name="pse.sweep")(take_turn)
