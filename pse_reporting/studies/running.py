"""The life of a study: opening it, inviting raters, rating, closing, and what follows."""

import uuid
from collections.abc import Collection, Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.template.defaultfilters import pluralize

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError, confirm
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import kept_from_managers, scope_of
from pse_reporting.limits import QUERIES_A_STUDY
from pse_reporting.matching.feedback.ballots import Ballot
from pse_reporting.matching.feedback.votes import adopt_verdict
from pse_reporting.studies.access import require_running
from pse_reporting.studies.inviting import send_invitation, withdraw_invitation, withdraw_unread_invitations
from pse_reporting.studies.models import Pair, Rater, Rating, Study
from pse_reporting.studies.progress import raters_with_progress
from pse_reporting.studies.sampling import sample_pairs
from similarity.agreement import RELEVANT_FROM
from similarity.measures import DEFAULT_MEASURE


def open_study(
    *,
    officer: User,
    title: str,
    queries: Sequence[Event],
    methods: Sequence[str],
    axes: Sequence[str] = (),
    raters: Collection[User] = (),
) -> Study:
    """Start an expert review, with a sample of cases for each of the query events."""
    require(officer, Permission.REVIEW)
    scope = scope_of(officer)
    if not all(scope.oversees(query) for query in queries):
        raise PermissionDenied
    if not 1 <= len(queries) <= QUERIES_A_STUDY:
        raise ValidationError({"queries": f"Choose 1 to {QUERIES_A_STUDY} events."})

    # Sampling is slow, so it is done before the transaction.
    pairs: list[Pair] = []
    for query in queries:
        _require_fit_for_raters(query)
        sampled = sample_pairs(officer, query, methods, axes)
        _require_a_match_by_each_method(query, sampled, methods)
        pairs += sampled

    with transaction.atomic():
        study = Study.objects.create(
            title=title, owner=officer, methods=list(methods), axes=list(axes), opened_on=today()
        )
        for pair in pairs:
            pair.study = study
        Pair.objects.bulk_create(pairs)
        audit.record(officer, "study.opened", study)
        invite_raters(officer=officer, study=study, users=raters)
    return study


def _require_fit_for_raters(query: Event) -> None:
    if kept_from_managers().filter(pk=query.pk).exists():
        raise ValidationError({"queries": f"{query} is for officers only, so raters cannot be shown it."})


def _require_a_match_by_each_method(query: Event, pairs: Sequence[Pair], methods: Sequence[str]) -> None:
    without_a_match = [method for method in methods if not any(pair.scores[method] for pair in pairs)]
    if without_a_match:
        names = ", ".join(without_a_match)
        message = f"Nothing matches {query} by {names}. Tag it, or choose other cases or measures."
        raise ValidationError({"queries": message})


def _lock_open(study: Study) -> Study:
    locked = Study.objects.select_for_update().get(pk=study.pk)
    if locked.closed_on:
        raise ValidationError("This study has closed.")
    return locked


def _lock_closed(study: Study) -> Study:
    locked = Study.objects.select_for_update().get(pk=study.pk)
    if not locked.closed_on:
        raise ValidationError("Close the study first.")
    return locked


@transaction.atomic
def invite_raters(*, officer: User, study: Study, users: Collection[User]) -> None:
    require_running(officer, study)
    _lock_open(study)
    for user in users:
        rater, is_new = Rater.objects.get_or_create(study=study, user=user, defaults={"seed": uuid.uuid4()})
        if is_new:
            audit.record(officer, "rater.invited", rater)
            send_invitation(rater)


@transaction.atomic
def remove_rater(*, officer: User, rater: Rater, confirmed: bool = False) -> None:
    require_running(officer, rater.study)
    _lock_open(rater.study)
    ratings = rater.ratings.count()
    confirm(
        f"{rater.user} has given {ratings:,} rating{pluralize(ratings)}. "
        "Removing a rater deletes their ratings for good.",
        confirmed=confirmed,
    )
    audit.record(officer, "rater.removed", rater)
    withdraw_invitation(rater)
    rater.delete()


@transaction.atomic
def rate_pair(*, rater: Rater, pair: Pair, value: int | None, latency_ms: int | None = None) -> None:
    if pair.study_id != rater.study_id:
        raise PermissionDenied
    _lock_open(rater.study)
    rating, _ = Rating.objects.update_or_create(
        rater=rater, pair=pair, defaults={"value": value, "latency_ms": latency_ms}
    )
    audit.record(rater.user, "pair.rated", rating)


@transaction.atomic
def close_study(*, officer: User, study: Study, confirmed: bool = False) -> None:
    require_running(officer, study)
    study = _lock_open(study)
    if not Rating.objects.filter(pair__study=study).exists():
        raise ValidationError("Nobody has rated anything yet.")
    raters = raters_with_progress(study)
    pair_count = study.pairs.count()
    finished = [rater for rater in raters if rater.rated == pair_count]
    confirm(
        "A closed study takes no more ratings and cannot be reopened. "
        f"Raters who have finished: {len(finished)} of {len(raters)}.",
        confirmed=confirmed,
    )
    study.closed_on = today()
    study.save()
    withdraw_unread_invitations(study)
    audit.record(officer, "study.closed", study)


@transaction.atomic
def record_consensus(*, officer: User, study: Study, values: dict[int, int | None]) -> None:
    """Record the agreed relevance of each pair, by its id. Where it is None, the majority stands."""
    require_running(officer, study)
    _lock_closed(study)
    for pair_id, value in values.items():
        study.pairs.filter(pk=pair_id).update(consensus=value)
    audit.record(officer, "study.agreed", study)


@transaction.atomic
def count_as_votes(*, officer: User, study: Study, confirmed: bool = False) -> None:
    """Each rating becomes its rater's vote, unless they have voted on that pair already."""
    require_running(officer, study)
    study = _lock_closed(study)
    if not study.is_of_cases:
        raise ValidationError("Only ratings of cases can count as votes.")
    if study.counted_as_votes:
        raise NothingChangedError("The ratings count as votes already.")
    confirm(
        "Each rating becomes its rater's vote and teaches the weights. This step cannot be undone.",
        confirmed=confirmed,
    )
    ratings = Rating.objects.filter(pair__study=study)
    for rating in ratings.select_related("pair__query", "pair__match", "rater__user"):
        _count_as_vote(rating)
    study.counted_as_votes = True
    study.save()
    audit.record(officer, "study.counted", study)


def _count_as_vote(rating: Rating) -> None:
    pair = rating.pair
    assert pair.query and pair.match
    adopt_verdict(
        voter=rating.rater.user,
        event=pair.query,
        match=pair.match,
        agrees=rating.value is not None and rating.value >= RELEVANT_FROM,
        shown=Ballot(DEFAULT_MEASURE, pair.axis_scores),
    )
