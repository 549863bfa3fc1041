"""What the list of precedents always shows, and what each card tells."""

from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.search.queries import Filters, Options, similar_to, similar_to_event
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.reviews.models import Review
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago


def cards_on(page):
    return page.partition('id="ranked"')[2].partition("</ol>")[0]


def events_of(cases):
    return [case.event for case in cases]


def test_a_card_tells_the_review_its_actions_and_their_verdict(cast, file, term, browser):
    planned(cast, file("ST13"), term, title="Low beds", done_on=ago(200), verdict="fewer")
    Review.objects.update(signed_off_on=ago(210), findings="The beds were too high.")

    cards = cards_on(browser(cast.officer).text(f"/events/{file('ST13').pk}/"))

    for words in ("Huddle: A review", "Signed off", "The beds were too high.", "Low beds", "Fewer events"):
        assert words in cards
    assert "Nothing is recorded" not in cards


def test_a_card_tells_nothing_of_a_review_that_the_reader_may_not_see(cast, units, file, term, browser):
    review = planned(cast, file("ST13"), term, title="Low beds").review
    review.events.add(file("ST13", unit=units.birch))

    cards = cards_on(browser(cast.manager).text(f"/events/{file('ST13').pk}/"))

    assert "Nothing is recorded" in cards
    assert "Low beds" not in cards


def test_an_old_event_says_which_precedents_came_before_and_which_since(cast, file, browser):
    earlier = file("ST13", occurred_on=ago(300))
    event = file("ST13", occurred_on=ago(200))
    for _ in range(2):
        file("ST13", occurred_on=ago(100))

    cases = similar_to_event(cast.officer, event, Options(top=2))
    page = " ".join(browser(cast.officer).text(f"/events/{event.pk}/", top=2).split())

    assert [case.timing for case in cases.ranked] == ["since", "since"]
    assert events_of(cases.earlier) == [earlier]
    assert not cases.further_down
    assert "Once before" in page
    assert "2 since." in page
    assert page.count("Since this event") == 2
    assert page.count("Before this event") == 1


def test_the_closest_death_is_shown_though_others_rank_above_it(cast, file, browser, api):
    death = file("ST13", harm="death", occurred_on=ago(9))
    file("ST13", harm="none")
    event = file("ST13")

    page = browser(cast.officer).text(f"/events/{event.pk}/", top=1)
    answer = api(cast.officer).get(f"/api/v1/events/{event.pk}/similar/", {"top": 1}).json()
    searched = similar_to(cast.officer, "", {"Safety target": ["ST13"]}, Options(top=1))

    assert death.reference in page.partition('id="serious"')[2].partition('id="ranked"')[0]
    assert [case["event"]["id"] for case in answer["serious"]] == [death.pk]
    assert events_of(searched.serious) == [death]


def test_a_death_whose_many_tags_thin_its_score_is_shown_as_distant(with_model, cast, file):
    story = "Fell out of bed at night and hit her head. The scan was delayed, and warfarin not reversed."
    death = file("ST13", "ST20", "ST54", narrative=story, harm="death")
    file("ST13", narrative="Rolled out of bed while asleep, found on the floor")
    finish_readings()

    words = "Rolled out of bed in the night, found on the floor"
    [shown] = similar_to(cast.officer, words, {"Safety target": ["ST13"]}, Options(top=1)).serious

    assert shown.event == death
    assert not shown.match.close


def test_a_death_that_is_in_the_list_is_not_shown_twice(cast, file):
    death = file("ST13", harm="death")
    cases = similar_to_event(cast.officer, file("ST13"), Options())
    assert cases.events == [death]


def test_a_death_that_is_unlike_unseen_or_filtered_out_is_not_shown(cast, units, file):
    file("ST19", harm="death")
    file("ST13", harm="death", unit=units.birch)
    file("ST13", harm="severe", occurred_on=ago(90))
    file("ST13")
    options = Options(top=1, filters=Filters(since=ago(30)))
    assert not similar_to_event(cast.manager, file("ST13"), options).serious


def test_a_death_that_the_user_ruled_out_stays_ruled_out(cast, file):
    death = file("ST13", harm="death", occurred_on=ago(9))
    file("ST13")
    event = file("ST13")
    [shown] = similar_to_event(cast.officer, event, Options(top=1)).serious
    vote_on_match(voter=cast.officer, event=event, match=death, agrees=False, ballot=shown.ballot)

    cases = similar_to_event(cast.officer, event, Options(top=1))

    assert not cases.serious
    assert events_of(cases.ruled_out) == [death]


def test_folding_the_later_cases_does_not_hide_a_death(cast, file, browser):
    file("ST13", harm="death", occurred_on=ago(9))
    for _ in range(5):
        file("ST13", harm="none")

    page = browser(cast.officer).text(f"/events/{file('ST13').pk}/")

    assert "Death" in page.partition('id="more-cases"')[2].partition("</summary>")[0]
