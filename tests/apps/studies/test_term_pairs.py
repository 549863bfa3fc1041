"""Sampling pairs of terms, rating them against the clock, and the results."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import today
from pse_reporting.studies.access import pairs_in_order
from pse_reporting.studies.models import Pair, Rating, Study
from pse_reporting.studies.running import invite_raters, rate_pair
from pse_reporting.studies.term_pairs import (
    SCALE,
    Timing,
    open_term_study,
    rate_against_the_clock,
    sample_term_pairs,
)
from pse_reporting.studies.term_results import term_results
from tests.apps.studies.helpers import turn_research_on


@pytest.fixture
def study(cast, term):
    """Three pairs with four seconds for each, of which the measure scores the last highest."""
    study = Study.objects.create(
        title="Terms",
        kind=Study.Kind.SIMILARITY,
        owner=cast.officer,
        methods=["default"],
        seconds=4,
        opened_on=today(),
    )
    for code, score in [("ST13", 0.1), ("ST14", 0.5), ("ST15", 0.9)]:
        Pair.objects.create(study=study, first=term("ST12"), second=term(code), scores={"default": score})
    invite_raters(officer=cast.officer, study=study, users=[cast.nurse, cast.admin])
    return study


@pytest.fixture
def rater(study):
    return study.raters.first()


def answer_first_pair(rater, value, latency_ms):
    pair = pairs_in_order(rater)[0]
    return rate_against_the_clock(rater=rater, pair_id=pair.pk, value=value, latency_ms=latency_ms)


def test_an_answer_in_time_is_kept_within_the_scale(rater):
    assert answer_first_pair(rater, SCALE + 1, latency_ms=4_000) is Timing.IN_TIME
    assert Rating.objects.get().value == SCALE


def test_a_late_answer_uses_up_the_pair_and_is_not_kept(rater):
    assert answer_first_pair(rater, 500, latency_ms=4_001) is Timing.MISSED
    assert Rating.objects.get().value is None


def test_a_pair_is_judged_only_once(rater):
    answer_first_pair(rater, 500, latency_ms=900)
    assert answer_first_pair(rater, 100, latency_ms=900) is Timing.OUT_OF_TURN
    assert Rating.objects.get().value == 500


def test_a_measure_that_orders_the_pairs_as_the_raters_do_correlates_fully(study):
    for offset, rater in enumerate(study.raters.all()):
        for pair in study.pairs.all():
            rate_pair(rater=rater, pair=pair, value=round(SCALE * pair.scores["default"]) + offset)
    [spearman] = term_results(study).spearman_correlations
    assert spearman.all_pairs == pytest.approx(1)


def test_the_results_of_a_single_answer_are_undefined(study, rater):
    answer_first_pair(rater, 500, latency_ms=900)
    results = term_results(study)
    assert results.unrated == 2
    assert results.intraclass_correlations == []
    assert results.spearman_correlations[0].all_pairs is None


def rate_as_the_measure_does(rater, pairs):
    for pair in pairs:
        rate_pair(rater=rater, pair=pair, value=round(SCALE * pair.scores["default"]))


def test_a_rater_who_stops_early_leaves_the_others_results_whole(study, cast):
    invite_raters(officer=cast.officer, study=study, users=[cast.manager])
    pairs = list(study.pairs.all())
    *finishers, leaver = study.raters.all()
    for finisher in finishers:
        rate_as_the_measure_does(finisher, pairs)
    rate_pair(rater=leaver, pair=pairs[0], value=400)

    results = term_results(study)

    assert [rated.mean for rated in results.rated] == [200, 500, 900]
    assert results.raters == 3
    assert results.raters_compared == 2
    assert results.pairs_compared == 3
    assert results.intraclass_correlations[0].all_pairs == pytest.approx(1)
    assert results.spearman_correlations[0].all_pairs == pytest.approx(1)


def test_the_measures_are_judged_even_if_only_one_rater_finishes(study):
    pairs = list(study.pairs.all())
    finisher, leaver = study.raters.all()
    rate_as_the_measure_does(finisher, pairs)
    rate_as_the_measure_does(leaver, pairs[:1])
    results = term_results(study)
    assert results.intraclass_correlations == []
    assert results.spearman_correlations[0].all_pairs == pytest.approx(1)


def test_a_study_in_which_every_answer_was_late_has_no_results(study, rater):
    answer_first_pair(rater, 500, latency_ms=9_000)
    results = term_results(study)
    assert results.rated == []
    assert results.unrated == 3


def test_a_term_cannot_be_paired_with_itself(cast, term, browser):
    answers = {
        "title": "Terms",
        "kind": "similarity",
        "axis": term("ST13").axis_id,
        "count": 3,
        "pairs": f"ST12; ST13\nST12; ST14\nST15; {term('ST15').label}",
        "practice": 0,
        "seconds": 4,
    }
    turn_research_on()
    response = browser(cast.officer).post("/research/term-pairs/", answers)
    assert "is paired with itself" in response.context["form"].errors["pairs"][0]
    assert not Study.objects.exists()


def test_sampled_pairs_are_distinct_and_leave_out_those_already_taken(term):
    axis = term("ST13").axis
    taken = sample_term_pairs(axis, 30)
    more = sample_term_pairs(axis, 30, apart_from=taken)
    assert len({frozenset(pair) for pair in taken + more}) == 60


def test_a_study_waits_until_the_worker_can_score_its_pairs(cast, term):
    pairs = sample_term_pairs(term("ST13").axis, 3)
    with pytest.raises(ValidationError, match="has not caught up"):
        open_term_study(
            officer=cast.officer,
            title="Terms",
            kind="similarity",
            pairs=pairs,
            practice=[],
            seconds=4,
            raters=[],
        )
