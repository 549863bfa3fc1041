"""Visits to a shared computer that their person has finished."""

import hashlib
from datetime import timedelta

from pse_reporting.events.models import FinishedVisit
from pse_reporting.jobs.weeks import this_week

WEEKS_KEPT = 12  # A tab must have stayed open for longer than this to send a forgotten visit's form again.


def _digest(visit: str) -> str:
    return hashlib.sha256(visit.encode()).hexdigest()


def finish_visit(visit: str) -> None:
    FinishedVisit.objects.bulk_create([FinishedVisit(digest=_digest(visit))], ignore_conflicts=True)


def is_finished(visit: str) -> bool:
    return FinishedVisit.objects.filter(digest=_digest(visit)).exists()


def prune_finished_visits() -> None:
    FinishedVisit.objects.filter(week__lt=this_week() - timedelta(weeks=WEEKS_KEPT)).delete()
