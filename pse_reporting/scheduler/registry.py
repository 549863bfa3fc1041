"""Every background job. Celery, the embedded worker and Status all work from this list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pse_reporting.audit.jobs import seal
from pse_reporting.exchange.imports.jobs import exclude_new_accounts, run_uploads
from pse_reporting.insights.clusters.jobs import update_clusters
from pse_reporting.insights.factors.jobs import update_factor_maps
from pse_reporting.insights.missing_terms.jobs import apply_waiting_retaggings, offer_past_events
from pse_reporting.insights.recommender.jobs import update_recommender
from pse_reporting.jobs.jobs import forget_old_forms
from pse_reporting.jobs.lanes import Lane
from pse_reporting.matching.feedback.jobs import update_weights
from pse_reporting.matching.libraries.jobs import read_libraries
from pse_reporting.matching.search.jobs import rescore_votes, tidy_own_index, update_matrices
from pse_reporting.matching.text.jobs import update_mentions, update_readings, update_relatedness
from pse_reporting.notices.jobs import send_owed_mail
from pse_reporting.privacy.jobs import apply_retention, purge_files, tell_officers
from pse_reporting.reviews.handover.jobs import hand_over_work
from pse_reporting.reviews.investigations.jobs import draft_timelines
from pse_reporting.reviews.jobs import chase_and_judge
from pse_reporting.reviews.safety_alerts.jobs import flag_events_like_alerts
from pse_reporting.reviews.triage.jobs import (
    flag_earlier_concerns,
    flag_suggested_concerns,
    raise_alerts,
    reroute_open_events,
    route_events,
)
from pse_reporting.scheduler import backlogs
from pse_reporting.scheduler.heartbeat import beat
from pse_reporting.scheduler.pruning import prune_old_rows


@dataclass(frozen=True)
class BackgroundJob:
    """`run` asks the database what is owed, and does it. `backlog` counts what waits, for Status."""

    run: Callable[[], object]
    lane: Lane
    backlog: Mapping[str, Callable[[], int]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.run.__name__


# Each lane's jobs run in this order.
JOBS = (
    BackgroundJob(beat, Lane.ALERTS),
    BackgroundJob(exclude_new_accounts, Lane.ALERTS),
    BackgroundJob(raise_alerts, Lane.ALERTS),
    BackgroundJob(seal, Lane.ALERTS),
    BackgroundJob(tell_officers, Lane.ALERTS),
    BackgroundJob(send_owed_mail, Lane.ALERTS, {"mail": backlogs.mail}),
    BackgroundJob(route_events, Lane.ROUTINE, {"routing": backlogs.routing}),
    BackgroundJob(hand_over_work, Lane.ROUTINE),
    BackgroundJob(update_weights, Lane.ROUTINE, {"votes": backlogs.votes}),
    BackgroundJob(draft_timelines, Lane.ROUTINE),
    BackgroundJob(flag_earlier_concerns, Lane.BULK),
    BackgroundJob(run_uploads, Lane.BULK, {"imports": backlogs.imports}),
    BackgroundJob(update_readings, Lane.BULK, {"reading": backlogs.reading}),
    BackgroundJob(flag_suggested_concerns, Lane.BULK),
    BackgroundJob(flag_events_like_alerts, Lane.BULK),
    BackgroundJob(reroute_open_events, Lane.BULK),
    BackgroundJob(read_libraries, Lane.BULK),
    BackgroundJob(update_mentions, Lane.BULK),
    BackgroundJob(update_matrices, Lane.BULK, {"neighbours": backlogs.neighbours}),
    BackgroundJob(tidy_own_index, Lane.BULK),
    BackgroundJob(rescore_votes, Lane.BULK),
    BackgroundJob(update_relatedness, Lane.BULK),
    BackgroundJob(chase_and_judge, Lane.BULK),
    BackgroundJob(apply_waiting_retaggings, Lane.BULK),
    BackgroundJob(offer_past_events, Lane.BULK),
    BackgroundJob(update_clusters, Lane.BULK),
    BackgroundJob(update_factor_maps, Lane.BULK),
    BackgroundJob(update_recommender, Lane.BULK),
    BackgroundJob(apply_retention, Lane.BULK),
    BackgroundJob(purge_files, Lane.BULK, {"erasures": backlogs.erasures_to_purge}),
    BackgroundJob(forget_old_forms, Lane.BULK),
    BackgroundJob(prune_old_rows, Lane.BULK),
)


def jobs_in(*lanes: Lane) -> list[BackgroundJob]:
    return [job for job in JOBS if job.lane in lanes]


def work_owed() -> dict[str, int]:
    """By kind of work, how many items wait."""
    owed = {}
    for job in JOBS:
        for name, count in job.backlog.items():
            owed[name] = max(count(), 0)  # A job can get past a counter that was read a moment earlier.
    return owed
