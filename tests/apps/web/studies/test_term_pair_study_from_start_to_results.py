"""A study of term pairs, through its pages."""

import pytest

from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.relatedness_training import update_relatedness
from pse_reporting.studies.models import Study
from tests.apps.pages import go_ahead
from tests.apps.studies.helpers import turn_research_on

PAIRS = 8
PRACTICE_PAIRS = 2


def open_study(officer, axis_id, raters):
    turn_research_on()
    answers = {
        "title": "T",
        "kind": "similarity",
        "axis": axis_id,
        "count": PAIRS,
        "practice": PRACTICE_PAIRS,
        "seconds": 4,
        "raters": ", ".join(rater.username for rater in raters),
    }
    officer.post("/research/term-pairs/", answers)
    return Study.objects.get()


def rate_as_the_measure_does(rater, study):
    """One answer comes too late."""
    late_pair = study.pairs.filter(practice=False).first()
    for position in range(PRACTICE_PAIRS + PAIRS):
        pair = rater.get(f"/research/{study.pk}/rate/?started=1").context["pair"]
        assert pair.practice == (position < PRACTICE_PAIRS)
        rating = {
            "pair": pair.pk,
            "value": round(1000 * pair.scores.get("default", 0)),
            "latency": 4500 if pair == late_pair else 2000,
        }
        rater.post(f"/research/{study.pk}/rate/", rating)


def test_a_study_of_term_pairs_from_start_to_results(cast, term, browser):
    finish_readings()
    update_relatedness()
    officer = browser(cast.officer)
    raters = [cast.nurse, cast.manager]
    study = open_study(officer, term("ST13").axis_id, raters)
    for rater in raters:
        rate_as_the_measure_does(browser(rater), study)

    address = f"/research/{study.pk}/"
    results = go_ahead(officer, address, {"do": "close"}, follow=True).context["results"]

    assert len(results.rated) == 7
    assert results.unrated == 1
    assert results.median_seconds == 2
    intraclass = [statistic.all_pairs for statistic in results.intraclass_correlations]
    assert intraclass == pytest.approx([1] * 6)
    spearman = {statistic.name: statistic.all_pairs for statistic in results.spearman_correlations}
    assert spearman["default"] > 0.95
    assert officer.get(address + "ratings.csv").text.count("\n") == 17
    assert "Spearman" in officer.get(address + "results.csv").text
