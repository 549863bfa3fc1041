"""Who sees a study, and which of its pairs."""

from random import Random

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.studies.models import Pair, Rater, Study


def studies_run_by(officer: User) -> QuerySet[Study]:
    """Those all of whose cases the officer oversees."""
    scope = scope_of(officer)
    if scope.everything and not scope.kept_ids:
        return Study.objects.all()
    if not scope.is_officer:
        return Study.objects.none()
    theirs = overseen_by(officer, uncounted=True)
    return Study.objects.exclude(
        pk__in=Pair.objects.exclude(query=None)
        .exclude(Q(query__in=theirs) & Q(match__in=theirs))
        .values("study")
    )


def invitations(user: User) -> QuerySet[Rater]:
    """A rater sees a study's cases only while it is open."""
    return Rater.objects.filter(user=user, study__closed_on=None).select_related("study")


def pairs_in_order(rater: Rater) -> list[Pair]:
    """In the rater's own random order, practice pairs first and one query case at a time."""
    kept_from = scope_of(rater.user).kept_ids
    pairs = list(rater.study.pairs.exclude(query__in=kept_from).exclude(match__in=kept_from))
    random = Random(rater.seed.int)
    random.shuffle(pairs)
    queries = sorted({pair.query_id or 0 for pair in pairs})
    random.shuffle(queries)
    return sorted(pairs, key=lambda pair: (not pair.practice, queries.index(pair.query_id or 0)))
