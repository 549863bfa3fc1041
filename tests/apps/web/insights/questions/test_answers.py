import re
from datetime import timedelta
from html import unescape

import pytest

from pse_reporting.accounts.models import today
from tests.apps.helpers import planned
from tests.apps.insights.archives import add_linked_events


@pytest.fixture
def ask(cast, file, browser):
    """Puts a question to the search box, where there are two falls: a death last night, and one other."""
    file("ST13", "CF30", harm="death", occurred_on=today() - timedelta(days=1))
    file("ST13")
    return lambda question: browser(cast.officer).text("/search/", q=question)


def test_the_search_box_shows_how_a_question_was_parsed_for_correction(cast, file, units, browser):
    file("ST13")
    file("ST13", unit=units.birch)
    page = browser(cast.officer).text("/search/", q="How many falls on Birch this year?")
    assert "1 event<" in page
    assert re.search(f'name="unit" value="{units.birch.pk}"[^>]* checked', page)
    assert f"{today().year}-01-01" in page


@pytest.mark.parametrize("question", ["How many deaths?", "How many falls on Alder yesterday?"])
def test_a_harm_or_a_day_narrows_the_count(ask, question):
    assert "1 event<" in ask(question)


def test_a_negated_term_is_left_out_of_the_count(ask):
    page = ask("How many falls were not at night?")
    assert "1 event<" in page
    assert "not about “Night”" in page


def test_words_that_are_not_understood_are_named_and_no_number_is_given(ask):
    page = ask("How many falls in patients over 80?")
    assert "Not understood: over 80." in page
    assert 'id="count"' not in page


def test_the_rest_of_a_question_is_answered_on_request_and_after_the_warning(ask, cast, browser):
    link = re.search('href="([^"]*)">Answer for those events', ask("How many falls in patients over 80?"))
    page = browser(cast.officer).get(f"/search/answer/{unescape(link[1])}").text
    assert page.index("Not understood: over 80.") < page.index("2 events<")


def test_whatever_is_typed_on_the_answer_page_is_a_question(ask, cast, browser):
    assert "1 event<" in browser(cast.officer).text("/search/answer/", ask="deaths")


def test_a_question_asked_on_a_filtered_list_says_that_the_filter_is_not_used(ask, cast, browser):
    page = browser(cast.officer).text("/events/", q="How many falls?", harm="death")
    assert page.index("goes by your question alone") < page.index("2 events<")


def test_a_comparison_with_no_second_period_asks_for_one(cast, browser):
    page = browser(cast.officer).text("/search/answer/", asks="comparison")
    assert "Give the days of the period to compare with." in page


def test_the_api_gives_no_count_for_a_question_that_it_half_understood(ask, cast, api):
    answer = api(cast.officer).get("/api/v1/answer/", {"q": "How many falls over 80?"}).json()
    assert answer["unused"] == ["over 80"]
    assert answer["count"] is None


def test_a_question_of_which_nothing_is_understood_gets_no_count(ask):
    assert 'id="count"' not in ask("How many zebras?")


def test_a_question_about_another_sites_unit_says_that_it_is_out_of_sight(ask):
    assert "You do not see the events of Larch" in ask("How many falls on Larch?")


def test_what_goes_with_a_term_is_counted_in_the_users_own_events(cast, units, api):
    add_linked_events(units)
    answer = api(cast.manager).get("/api/v1/answer/", {"q": "What goes with falls?"}).json()
    assert [(seen["edge"]["source"]["label"], seen["events"]) for seen in answer["edges"]] == [("Night", 16)]


def test_what_was_tried_lists_the_corrective_actions(cast, file, term, api):
    planned(cast, file("ST13"), term, title="Low beds")
    answer = api(cast.officer).get("/api/v1/answer/", {"q": "What have we tried for falls?"}).json()
    assert "Low beds" in [recommendation["title"] for recommendation in answer["recommendations"]]


def test_the_api_refuses_a_text_that_asks_nothing(cast, api):
    assert api(cast.officer).get("/api/v1/answer/", {"q": "A patient fell"}).status_code == 400


def test_the_page_opens_with_examples_that_it_understands(cast, term, browser):
    officer = browser(cast.officer)
    opened = officer.get("/search/answer/")
    assert 'id="count"' not in opened.text
    assert opened.context["examples"]
    for example in opened.context["examples"]:
        assert "unused" not in officer.get("/search/answer/", {"ask": example}).url
