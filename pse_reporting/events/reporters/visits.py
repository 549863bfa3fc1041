"""Visits to a shared computer that their person has finished."""

import hashlib

from pse_reporting.events.models import FinishedVisit


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def finish_visit(visit: str) -> None:
    FinishedVisit.objects.bulk_create([FinishedVisit(digest=digest(visit))], ignore_conflicts=True)


def is_finished(visit: str) -> bool:
    return FinishedVisit.objects.filter(digest=digest(visit)).exists()
