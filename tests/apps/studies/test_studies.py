import csv
import re

import pytest

from pse_reporting.events.tagging import retag_event
from pse_reporting.matching.models import Vote
from pse_reporting.studies.access import pairs_in_order
from pse_reporting.studies.models import Study
from pse_reporting.studies.results import results
from pse_reporting.studies.running import rate_pair
from tests.apps.pages import go_ahead


@pytest.fixture
def study(cast, units, file, browser):
    query = file("ST13", narrative="The query text", user=cast.manager, patient_reference="MRN-77")
    for code in ["ST13"] * 4 + ["ST14", "ST15"] * 7 + ["ST19"] * 8:
        file(code, user=cast.manager)
    (
        file("ST13", officers_only=True, narrative="Kept back"),
        file("ST13", unit=units.larch, narrative="Other site"),
    )
    fields = {
        "title": "Falls",
        "queries": query.reference.lower(),
        "methods": ["vs", "ic"],
        "raters": "Nurse, admin",
    }
    browser(cast.officer).post("/research/new/", fields)
    return Study.objects.get()


def rate_by_tag(study, term):
    for rater in study.raters.all():
        for pair in study.pairs.all():
            rate_pair(rater=rater, pair=pair, value=4 if term("ST13").pk in pair.match.term_ids() else 1)


def test_the_sample_is_frozen_and_holds_only_what_raters_may_see(study, cast, term):
    scores = [pair.scores for pair in study.pairs.all()]
    assert (len(scores), sum(not any(own.values()) for own in scores)) == (20, 5)
    assert not {"Kept back", "Other site"} & {pair.match.narrative for pair in study.pairs.all()}
    retag_event(user=cast.officer, event=study.pairs.first().query, add=[term("ST19")])
    assert [pair.scores for pair in study.pairs.all()] == scores


def test_raters_judge_blind_in_their_own_order_and_gain_nothing_else(study, cast, browser):
    nurse, path = browser(cast.nurse), f"/research/{study.pk}/rate/"
    page = nurse.text(path)
    assert "The query text" in page
    assert not re.search("Manager Person|MRN-77|Fall from bed|PSE-", page)
    assert "Case 2 of 20" in nurse.post(f"{path}?case=1", {"value": 3}, follow=True).text
    assert len({tuple(pairs_in_order(rater)) for rater in study.raters.all()}) == 2
    assert nurse.get(f"/events/{study.pairs.first().match_id}/").status_code == 403
    assert "Agreement" not in browser(cast.officer).text(f"/research/{study.pk}/")
    go_ahead(browser(cast.officer), f"/research/{study.pk}/", {"do": "close"})
    assert nurse.get(path).status_code == 404


def test_results_on_the_page_and_in_the_csv_agree(study, cast, term, browser):
    rate_by_tag(study, term)
    officer = browser(cast.officer)
    page = go_ahead(officer, f"/research/{study.pk}/", {"do": "close"}, follow=True).text
    assert "<td>100%</td>" in page
    assert "kappa 1.00" in page
    rows = list(csv.DictReader(officer.text(f"/research/{study.pk}/results.csv").splitlines()))
    assert [(row["measure"], row["agreement_ratio"]) for row in rows] == [("vs", "1.0"), ("ic", "1.0")]
    assert f"{float(rows[0]['permutation_p']):.4f}" in page
    assert len(officer.text(f"/research/{study.pk}/ratings.csv").splitlines()) == 21


def test_a_consensus_settles_an_even_split(study, cast, term, browser):
    rate_by_tag(study, term)
    officer, pair = browser(cast.officer), study.pairs.last()
    rate_pair(rater=study.raters.first(), pair=pair, value=3)
    go_ahead(officer, f"/research/{study.pk}/", {"do": "close"})
    assert results(study).unsettled == 1
    officer.post(f"/research/{study.pk}/consensus/", {f"pair-{pair.pk}": 2})
    assert results(study).unsettled == 0


def test_ratings_count_as_votes_once_and_only_after_closing(study, cast, term, browser):
    rate_by_tag(study, term)
    officer = browser(cast.officer)
    assert "Close the study first" in officer.post(f"/research/{study.pk}/", {"do": "count"}).text
    for verb in ("close", "count"):
        go_ahead(officer, f"/research/{study.pk}/", {"do": verb})
    assert "already" in officer.post(f"/research/{study.pk}/", {"do": "count"}).text
    assert (Vote.objects.count(), Vote.objects.filter(agrees=True).count()) == (40, 8)
