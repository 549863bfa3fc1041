"""Visits to a shared computer that their person has finished."""

import hashlib

from pse_reporting.events.models import FinishedVisit


def _digest(visit: str) -> str:
    return hashlib.sha256(visit.encode()).hexdigest()


def finish_visit(visit: str) -> None:
    FinishedVisit.objects.bulk_create([FinishedVisit(digest=_digest(visit))], ignore_conflicts=True)


def is_finished(visit: str) -> bool:
    return FinishedVisit.objects.filter(digest=_digest(visit)).exists()
