"""The pages of an expert review, for its raters and its officer."""

import csv
import re

import pytest

from pse_reporting.matching.models import Vote
from pse_reporting.studies.results import case_results
from pse_reporting.studies.running import rate_pair
from tests.apps.pages import go_ahead
from tests.apps.studies.helpers import rate_by_tag, start_falls_study, turn_research_on


@pytest.fixture
def study(cast, units, file, browser):
    return start_falls_study(cast, units, file, browser)


def close(study, officer, **options):
    return go_ahead(officer, f"/research/{study.pk}/", {"do": "close"}, **options)


def test_raters_judge_blind_and_gain_nothing_else(study, cast, browser):
    nurse = browser(cast.nurse)
    page = nurse.text(f"/research/{study.pk}/rate/")
    assert "The query text" in page
    assert not re.search("Manager Person|MRN-77|Fall from bed|PSE-", page)
    assert nurse.get(f"/events/{study.pairs.first().match_id}/").status_code == 403


def test_a_rating_leads_to_the_next_case(study, cast, browser):
    response = browser(cast.nurse).post(f"/research/{study.pk}/rate/?case=1", {"value": 3}, follow=True)
    assert "Case 2 of 20" in response.text


def test_an_open_study_shows_no_results_and_a_closed_one_no_cases(study, cast, browser):
    nurse = browser(cast.nurse)
    officer = browser(cast.officer)
    rating_page = f"/research/{study.pk}/rate/"
    nurse.post(f"{rating_page}?case=1", {"value": 3})
    assert "Agreement" not in officer.text(f"/research/{study.pk}/")

    close(study, officer)

    page = nurse.text(rating_page)
    assert "This study closed on" in page
    assert "The query text" not in page


def test_results_on_the_page_and_in_the_csv_agree(study, cast, term, browser):
    rate_by_tag(study, term)
    officer = browser(cast.officer)
    page = close(study, officer, follow=True).text
    assert "<td>100%</td>" in page
    assert "kappa 1.00" in page

    rows = list(csv.DictReader(officer.text(f"/research/{study.pk}/results.csv").splitlines()))
    assert [(row["measure"], row["agreement_ratio"]) for row in rows] == [("vs", "1.0"), ("ic", "1.0")]
    assert f"{float(rows[0]['permutation_p']):.4f}" in page
    assert len(officer.text(f"/research/{study.pk}/ratings.csv").splitlines()) == 21


def test_the_csv_of_random_labelings_counts_them_all(study, cast, term, browser):
    rate_by_tag(study, term)
    officer = browser(cast.officer)
    close(study, officer)
    rows = csv.DictReader(officer.text(f"/research/{study.pk}/results.csv", random=1).splitlines())
    assert sum(int(row["random_labelings"]) for row in rows) == 10_000


def test_a_consensus_settles_an_even_split(study, cast, term, browser):
    rate_by_tag(study, term)
    officer = browser(cast.officer)
    pair = study.pairs.last()
    rate_pair(rater=study.raters.first(), pair=pair, value=3)
    close(study, officer)
    assert case_results(study).unsettled == 1

    officer.post(f"/research/{study.pk}/consensus/", {f"pair-{pair.pk}": 2})

    assert case_results(study).unsettled == 0


def test_ratings_count_as_votes_only_after_closing(study, cast, term, browser):
    rate_by_tag(study, term)
    response = browser(cast.officer).post(f"/research/{study.pk}/", {"do": "count"})
    assert "Close the study first" in response.text


def test_ratings_count_as_votes_once(study, cast, term, browser):
    rate_by_tag(study, term)
    officer = browser(cast.officer)
    close(study, officer)
    go_ahead(officer, f"/research/{study.pk}/", {"do": "count"})

    assert "already" in officer.post(f"/research/{study.pk}/", {"do": "count"}).text
    assert Vote.objects.count() == 40
    assert Vote.objects.filter(agrees=True).count() == 8


@pytest.mark.parametrize(
    ("answers", "refusal"),
    [
        ({"queries": "PSE-NONE"}, "None of your events has the reference “PSE-NONE”."),
        ({"raters": "nobody"}, "Nobody has the username “nobody”."),
    ],
)
def test_an_expert_review_of_unknown_events_or_raters_is_refused(cast, browser, answers, refusal):
    turn_research_on()
    assert refusal in browser(cast.officer).post("/research/new/", answers).text


@pytest.mark.parametrize(
    ("pairs", "refusal"),
    [("ST13", "“ST13” is not two terms"), ("ST13; Moonbeams", "“Moonbeams” is not a term.")],
)
def test_a_line_that_is_not_a_pair_of_terms_is_refused(cast, browser, pairs, refusal):
    turn_research_on()
    assert refusal in browser(cast.officer).post("/research/term-pairs/", {"pairs": pairs}).text
