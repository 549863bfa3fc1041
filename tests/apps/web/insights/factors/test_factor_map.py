import pytest

from pse_reporting.insights.factors.map_training import update_factor_maps
from pse_reporting.insights.models import Edge, FactorMap
from pse_reporting.reviews.investigations.reviewing import start_review
from tests.apps.insights.archives import add_linked_events

LINK = ">Night</a>"


@pytest.fixture
def falls_page(cast, units, term):
    add_linked_events(units)
    return f"/factors/{term('ST12').pk}/"


@pytest.fixture
def edge(falls_page, term):
    return Edge.objects.get(target=term("ST12"))


def test_before_any_map_the_page_says_how_to_get_one(cast, browser):
    assert "There is no map yet." in browser(cast.officer).text("/factors/")


def test_with_too_few_events_the_page_says_so(cast, file, browser):
    file("ST13", "CF30")
    update_factor_maps()
    assert "Too few events to tell. 1 of yours" in browser(cast.officer).text("/factors/")


def test_a_link_is_counted_in_each_users_own_events(falls_page, cast, browser):
    officers_page = browser(cast.officer).text(falls_page)
    assert LINK in officers_page
    assert "32 of 32" in officers_page
    assert "16 of 16" in browser(cast.manager).text(falls_page)


def test_a_link_is_not_shown_to_an_officer_with_none_of_its_events(falls_page, cast, browser):
    assert LINK not in browser(cast.south_officer).text("/factors/", hidden="on")


@pytest.mark.parametrize("model", ["logistic", "naive_bayes"])
def test_another_model_gives_its_own_strength(edge, cast, browser, model):
    strength = Edge.objects.values_list(model, flat=True).get(pk=edge.pk)
    assert f"{strength:.2f}" in browser(cast.officer).text("/factors/", model=model)


def test_a_review_is_prompted_for_a_usual_factor_until_it_is_recorded(falls_page, cast, file, term, browser):
    officer = browser(cast.officer)
    review = start_review(user=cast.officer, title="A fall", kind="huddle", events=[file("ST13")])
    assert 'name="factor"' in officer.text(f"/reviews/{review.pk}/")
    officer.post(f"/reviews/{review.pk}/", {"factor": term("CF30").pk})
    assert list(review.factors.all()) == [term("CF30")]
    assert 'name="factor"' not in officer.text(f"/reviews/{review.pk}/")


def test_only_an_officer_who_sees_a_link_may_judge_it(falls_page, edge, cast, browser):
    rejection = {"reject": edge.pk}
    assert browser(cast.manager).post(falls_page, rejection).status_code == 403
    assert browser(cast.south_officer).post(falls_page, rejection).status_code == 403
    assert browser(cast.officer).post(falls_page, rejection).status_code == 302


def test_a_rejection_outlasts_retraining(falls_page, edge, cast, term, browser):
    officer = browser(cast.officer)
    officer.post(falls_page, {"reject": edge.pk})
    officer.post("/factors/", {"source": term("CA10").axis_id, "target": term("ST12").axis_id})
    update_factor_maps()
    assert LINK not in officer.text(falls_page)
    assert "rejected" in officer.text(falls_page, hidden="on")


def test_a_verdict_given_through_the_api_is_listed_there(edge, cast, term, api):
    client = api(cast.officer)
    client.post("/api/v1/edges/", {"edge": edge.pk, "verdict": True})
    (listed,) = client.get("/api/v1/edges/", {"terms": term("ST12").pk}).json()
    assert listed["edge"]["verdict"] is True


def test_an_axis_cannot_be_mapped_with_itself(cast, term, browser):
    axis_id = term("ST12").axis_id
    response = browser(cast.officer).post("/factors/", {"source": axis_id, "target": axis_id})
    assert "Choose two different questions." in response.text
    assert not FactorMap.objects.exists()
