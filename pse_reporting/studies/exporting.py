"""A closed study's results and ratings, as tables to download."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.studies.access import closed_studies_run_by
from pse_reporting.studies.models import Study
from pse_reporting.studies.results import case_results, gold_standard
from pse_reporting.studies.term_results import term_results


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[object]]


def export_results(*, officer: User, study: Study) -> Table:
    _record_export(officer, study)
    return _case_results_table(study) if study.is_of_cases else _term_results_table(study)


def export_random_labelings(*, officer: User, study: Study) -> Table:
    """How many of an expert review's random labelings had each agreement ratio."""
    _record_export(officer, study)
    counts = case_results(study).labelings_by_ratio()
    rows: list[list[object]] = [[ratio, count] for ratio, count in counts.items()]
    return Table(["agreement_ratio", "random_labelings"], rows)


def export_ratings(*, officer: User, study: Study) -> Table:
    _record_export(officer, study)
    return _case_ratings_table(study) if study.is_of_cases else _term_ratings_table(study)


def _record_export(officer: User, study: Study) -> None:
    if not closed_studies_run_by(officer).filter(pk=study.pk).exists():
        raise PermissionDenied
    audit.record(officer, "study.exported", study)


def _case_results_table(study: Study) -> Table:
    """A row for each method."""
    results = case_results(study)
    columns = [
        "measure",
        "agreement_ratio",
        "t",
        "t_test_p",
        "permutation_p",
        "random_mean",
        "cases",
        "rater_agreement",
        "rater_kappa",
    ]
    rows = []
    for method in results.methods:
        row: list[object] = [
            method.name,
            method.outcome.ratio,
            method.outcome.t,
            method.outcome.t_test_p,
            method.outcome.permutation_p,
            float(results.by_chance.mean()),
            results.judged,
            results.raters.share if results.raters else None,
            results.raters.kappa if results.raters else None,
        ]
        rows.append(row)
    return Table(columns, rows)


def _case_ratings_table(study: Study) -> Table:
    """A row for each pair, with a column for each method and each rater."""
    raters = list(study.raters.select_related("user"))
    rater_columns = [f"rating by {rater.user.username}" for rater in raters]
    rows: list[list[object]] = []
    for pair in study.pairs.select_related("query", "match").prefetch_related("ratings"):
        scores = [pair.scores[method] for method in study.methods]
        values_by_rater = {rating.rater_id: rating.value for rating in pair.ratings.all()}
        values = [values_by_rater.get(rater.pk) for rater in raters]
        rows.append([pair.query, pair.match, *scores, *values, gold_standard(pair)])
    return Table(["query", "match", *study.methods, *rater_columns, "gold_standard"], rows)


def _term_results_table(study: Study) -> Table:
    """A row for each statistic."""
    results = term_results(study)
    rows: list[list[object]] = []
    for statistic in results.intraclass_correlations:
        rows.append([statistic.name, statistic.all_pairs, statistic.well_agreed_pairs])
    for statistic in results.spearman_correlations:
        rows.append([f"Spearman, {statistic.name}", statistic.all_pairs, statistic.well_agreed_pairs])
    return Table(["statistic", "all_pairs", "well_agreed_pairs"], rows)


def _term_ratings_table(study: Study) -> Table:
    """A row for each rating, with a column for each method."""
    well_agreed = {rated.pair for rated in term_results(study).rated if rated.is_well_agreed}
    pairs = study.pairs.filter(practice=False).select_related("first", "second")
    rows = []
    for pair in pairs.prefetch_related("ratings__rater__user"):
        scores = [pair.scores[method] for method in study.methods]
        for rating in pair.ratings.all():
            row: list[object] = [
                pair.first,
                pair.second,
                rating.rater.user.username,
                rating.value,
                rating.latency_ms,
                int(pair in well_agreed),
                *scores,
            ]
            rows.append(row)
    return Table(["first", "second", "rater", "rating", "latency_ms", "well_agreed", *study.methods], rows)
