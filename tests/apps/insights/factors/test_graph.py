from datetime import timedelta

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.insights.factors.map_training import update_factor_maps
from pse_reporting.insights.models import Edge
from pse_reporting.insights.questions.parsing import link_question
from pse_reporting.insights.recommender.recommendations import recommend
from pse_reporting.insights.recommender.training import update_recommender
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.models import Action
from tests.apps.helpers import planned

LINK = "Night</a> goes with"


@pytest.fixture
def archive(file, units):
    """Falls go with nights on both of the north's wards, and insulin with handover."""
    for n in range(64):
        file(*(("ST13", "CF30"), ("ST19", "CF12"))[n % 2], unit=(units.alder, units.birch)[n // 2 % 2])
    update_factor_maps()


def test_with_too_few_events_the_page_says_so(cast, file, browser):
    file("ST13", "CF30")
    update_factor_maps()
    assert "Too few events to tell. 1 of yours" in browser(cast.officer).text("/factors/")


def test_the_map_is_counted_for_each_reader_prompts_a_review_and_keeps_verdicts(
    archive, cast, file, term, browser, api
):
    officer, path = browser(cast.officer), f"/factors/{term('ST12').pk}/"
    assert LINK in officer.text(path) and "32 of 32" in officer.text(path)
    assert "16 of 16" in browser(cast.manager).text(path)
    assert LINK not in browser(cast.south_officer).text("/factors/", hidden="on")
    answer = api(cast.manager).get("/api/v1/answer/", {"q": "What goes with falls?"}).json()
    assert [(each["edge"]["source"]["label"], each["events"]) for each in answer["edges"]] == [("Night", 16)]

    review = start_review(user=cast.officer, title="A fall", kind="huddle", events=[file("ST13")])
    assert 'name="factor"' in officer.text(f"/reviews/{review.pk}/")
    officer.post(f"/reviews/{review.pk}/", {"factor": term("CF30").pk})
    assert list(review.factors.all()) == [term("CF30")] and 'name="factor"' not in officer.text(
        f"/reviews/{review.pk}/"
    )

    edge = Edge.objects.get(target=term("ST12"))
    assert [
        browser(user).post(path, {"reject": edge.pk}).status_code
        for user in (cast.manager, cast.south_officer, cast.officer)
    ] == [403, 403, 302]
    officer.post("/factors/", {"source": term("CA10").axis_id, "target": term("ST12").axis_id})
    update_factor_maps()
    assert LINK not in officer.text(path) and "rejected" in officer.text(path, hidden="on")


@pytest.mark.parametrize(
    ("question", "asks", "codes"),
    [
        ("what goes with falls at night on medical wards?", "goes_with", {"ST12", "CF30", "CA01"}),
        ("what have we tried for wrong-patient errors?", "tried", {"ST39"}),
    ],
)
def test_a_question_is_linked_to_terms(question, asks, codes, term):
    reading = link_question(question)
    assert (reading.asks, {each.code for each in reading.terms}, reading.unused) == (asks, codes, [])


def test_the_search_box_shows_its_reading_for_correction(cast, file, units, browser):
    file("ST13"), file("ST13", unit=units.birch)
    page = browser(cast.officer).text("/search/", q="How many falls on Birch this year?")
    assert (
        "1 event<" in page
        and f'value="{units.birch.pk}" selected' in page
        and f"{today().year}-01-01" in page
    )


def test_what_a_question_cannot_use_is_named_and_never_guessed(cast, file, units, browser):
    file("ST13", "CF30", harm="death", occurred_on=today() - timedelta(days=1)), file("ST13")
    officer = browser(cast.officer)
    for question in ("How many deaths?", "How many falls on Alder yesterday?"):
        assert "1 event<" in officer.text("/search/", q=question)
    assert "left out: not at night" in officer.text("/search/", q="How many falls were not at night?")
    assert 'id="count"' not in officer.text("/search/", q="How many zebras?")
    assert "You do not see the events of Larch" in officer.text("/search/", q="How many falls on Larch?")


def test_an_action_after_which_it_came_back_sinks_and_one_tap_adopts_another(cast, file, term, browser):
    old = [file("ST13", occurred_on=today() - timedelta(days=400)) for _ in range(2)]
    planned(
        cast, old[0], term, title="Posters", done_on=today() - timedelta(days=300), verdict="no_clear_change"
    )
    update_recommender()
    fresh = planned(cast, old[1], term, title="Low beds", strength=Action.Strength.STRONGER)
    new = file("ST13")
    ranked = [each for each in recommend(cast.officer, {term("ST13").pk: 1}, old) if each.kind == "action"]
    assert [(each.title, each.came_back, each.events) for each in ranked] == [
        ("Low beds", 0, old[1:]),
        ("Posters", 1, old[:1]),
    ]
    assert {each.kind for each in recommend(cast.south_officer, {term("ST13").pk: 1}, [])} == {"advice"}
    for _ in range(2):
        browser(cast.officer).post(
            "/actions/adopt/", {"event": new.pk, "key": f"action {fresh.pk}", "title": "Low beds"}
        )
    adopted = new.reviews.get().actions.get()
    assert (adopted.strength, adopted.owner, list(adopted.terms.all())) == (
        fresh.strength,
        cast.officer,
        [term("ST13")],
    )
