import uuid
from collections.abc import Collection, Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Count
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
from pse_reporting.studies.access import studies_run_by
from pse_reporting.studies.models import Pair, Rater, Rating, Study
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
    require(officer, Permission.REVIEW)
    if not all(map(scope_of(officer).oversees, queries)):
        raise PermissionDenied
    if not 1 <= len(queries) <= QUERIES_A_STUDY:
        raise ValidationError({"queries": f"Choose 1 to {QUERIES_A_STUDY} events."})
    pairs: list[Pair] = []
    for query in queries:
        if kept_from_managers().filter(pk=query.pk).exists():
            raise ValidationError({"queries": f"{query} is for officers only, so raters cannot be shown it."})
        pairs += (sampled := sample_pairs(officer, query, methods, axes))
        if blind := [method for method in methods if not any(pair.scores[method] for pair in sampled)]:
            message = (
                f"Nothing matches {query} by {', '.join(blind)}. Tag it, or choose other cases or measures."
            )
            raise ValidationError({"queries": message})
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


def _hold(officer: User, study: Study, *, closed: bool) -> Study:
    if not studies_run_by(officer).filter(pk=study.pk).exists():
        raise PermissionDenied
    return _in_state(study, closed=closed)


def _in_state(study: Study, *, closed: bool) -> Study:
    study = Study.objects.select_for_update().get(pk=study.pk)
    if bool(study.closed_on) != closed:
        raise ValidationError("Close the study first." if closed else "This study has closed.")
    return study


@transaction.atomic
def invite_raters(*, officer: User, study: Study, users: Collection[User]) -> None:
    _hold(officer, study, closed=False)
    for user in users:
        rater, is_new = Rater.objects.get_or_create(study=study, user=user, defaults={"seed": uuid.uuid4()})
        if is_new:
            audit.record(officer, "rater.invited", rater)


@transaction.atomic
def remove_rater(*, officer: User, rater: Rater, confirmed: bool = False) -> None:
    _hold(officer, rater.study, closed=False)
    ratings = rater.ratings.count()
    confirm(
        f"{rater.user} has given {ratings:,} rating{pluralize(ratings)}. "
        "Removing a rater deletes their ratings for good.",
        confirmed=confirmed,
    )
    audit.record(officer, "rater.removed", rater)
    rater.delete()


@transaction.atomic
def rate_pair(*, rater: Rater, pair: Pair, value: int | None, latency_ms: int | None = None) -> None:
    if pair.study_id != rater.study_id:
        raise PermissionDenied
    _in_state(rater.study, closed=False)
    rating, _ = Rating.objects.update_or_create(
        rater=rater, pair=pair, defaults={"value": value, "latency_ms": latency_ms}
    )
    audit.record(rater.user, "pair.rated", rating)


@transaction.atomic
def close_study(*, officer: User, study: Study, confirmed: bool = False) -> None:
    study = _hold(officer, study, closed=False)
    if not Rating.objects.filter(pair__study=study).exists():
        raise ValidationError("Nobody has rated anything yet.")
    raters = study.raters.annotate(rated=Count("ratings"))
    finished = raters.filter(rated=study.pairs.count())
    confirm(
        "A closed study takes no more ratings and cannot be reopened. "
        f"Raters who have finished: {finished.count()} of {raters.count()}.",
        confirmed=confirmed,
    )
    study.closed_on = today()
    study.save()
    audit.record(officer, "study.closed", study)


@transaction.atomic
def record_consensus(*, officer: User, study: Study, values: dict[int, int | None]) -> None:
    """By pair. Where there is none, the majority stands."""
    _hold(officer, study, closed=True)
    for pk, value in values.items():
        study.pairs.filter(pk=pk).update(consensus=value)
    audit.record(officer, "study.agreed", study)


@transaction.atomic
def count_as_votes(*, officer: User, study: Study, confirmed: bool = False) -> None:
    """Each rating becomes its rater's vote, unless they have voted on that pair already."""
    study = _hold(officer, study, closed=True)
    if study.kind != Study.Kind.CASES:
        raise ValidationError("Only ratings of cases can count as votes.")
    if study.counted_as_votes:
        raise NothingChangedError("The ratings count as votes already.")
    confirm(
        "Each rating becomes its rater's vote and teaches the weights. This step cannot be undone.",
        confirmed=confirmed,
    )
    for rating in Rating.objects.filter(pair__study=study).select_related(
        "pair__query", "pair__match", "rater__user"
    ):
        pair, agrees = rating.pair, (rating.value or 0) >= RELEVANT_FROM
        assert pair.query and pair.match
        shown = Ballot(DEFAULT_MEASURE, pair.axis_scores)
        adopt_verdict(voter=rating.rater.user, event=pair.query, match=pair.match, agrees=agrees, shown=shown)
    study.counted_as_votes = True
    study.save()
    audit.record(officer, "study.counted", study)
