"""Who sees a study, and which of its pairs."""

from random import Random

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import Installation, User
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.studies.models import Pair, Rater, Study


def research_is_on() -> bool:
    """An administrator turns it on. A study keeps it on, so that nobody's work is put out of reach."""
    return Installation.current().offers_research or Study.objects.exists()


def studies_run_by(officer: User) -> QuerySet[Study]:
    """The studies all of whose cases the officer oversees."""
    scope = scope_of(officer)
    if scope.everything and not scope.kept_ids:
        return Study.objects.all()
    if not scope.is_officer:
        return Study.objects.none()
    overseen = overseen_by(officer, uncounted=True)
    pairs_of_cases = Pair.objects.exclude(query=None)
    pairs_not_overseen = pairs_of_cases.exclude(Q(query__in=overseen) & Q(match__in=overseen))
    return Study.objects.exclude(pk__in=pairs_not_overseen.values("study"))


def closed_studies_run_by(officer: User) -> QuerySet[Study]:
    """The studies whose scores the officer may see. An open one hides them, so that officers can rate too."""
    return studies_run_by(officer).exclude(closed_on=None)


def require_running(officer: User, study: Study) -> None:
    if not studies_run_by(officer).filter(pk=study.pk).exists():
        raise PermissionDenied


def places_as_rater(user: User) -> QuerySet[Rater]:
    """In open studies and in closed ones."""
    return Rater.objects.filter(user=user).select_related("study")


def invitations(user: User) -> QuerySet[Rater]:
    """A rater sees a study's cases only while it is open."""
    return places_as_rater(user).filter(study__closed_on=None)


def pairs_in_order(rater: Rater) -> list[Pair]:
    """The pairs in the rater's own random order, with practice first and one query case at a time."""
    kept_from_rater = scope_of(rater.user).kept_ids
    pairs = list(rater.study.pairs.exclude(query__in=kept_from_rater).exclude(match__in=kept_from_rater))
    random = Random(rater.seed.int)
    random.shuffle(pairs)
    # A pair of terms has no query case, and 0 stands for that.
    query_ids = sorted({pair.query_id or 0 for pair in pairs})
    random.shuffle(query_ids)

    def place(pair: Pair) -> tuple[bool, int]:
        return not pair.practice, query_ids.index(pair.query_id or 0)

    return sorted(pairs, key=place)
