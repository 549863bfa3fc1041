"""Which recommendations are concrete and to the point, and which are only warnings."""

from pse_reporting.events.models import Lesson
from pse_reporting.events.tagging import retag_event
from pse_reporting.insights.recommender.recommendations import (
    recommend,
    recommend_for_event,
    recommend_for_review,
)
from pse_reporting.reviews.investigations.reviewing import start_review
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago


def titles_of(recommendations):
    return [each.title for each in recommendations]


def test_a_root_cause_analysis_is_no_fix_and_a_review_gets_no_kinds_of_fix(cast, file, term):
    retag_event(user=cast.officer, event=file("ST13"), add=[term("AP30"), term("AP40")])
    event = file("ST13")
    review = start_review(user=cast.officer, title="A fall", kind="root_cause", events=[event])

    for_the_event = recommend_for_event(cast.officer, event)

    assert "Root cause analysis" not in titles_of(for_the_event)
    assert for_the_event[-1].title == "Checklists"
    assert not for_the_event[-1].to_do
    assert {each.kind for each in recommend_for_review(cast.officer, review)} == {"advice"}


def test_a_lesson_about_another_failure_of_the_same_medicine_is_left_out(cast, file, publish):
    publish("ST23", "ST05", events=[file("ST23", "ST05")], title="Safer gentamicin")
    publish("ST23", "ST08", events=[file("ST23", "ST08")], title="Allergy field")
    titles = titles_of(recommend_for_event(cast.officer, file("ST23", "ST08")))
    assert titles[0] == "Allergy field"
    assert "Safer gentamicin" not in titles


def test_what_a_lesson_says_failed_is_a_warning_and_not_what_to_do(cast, file, publish):
    publish("ST13", events=[file("ST13")])
    Lesson.objects.update(what_helped="The posters made no difference. We now do hourly rounds.")
    lesson = recommend_for_event(cast.officer, file("ST13"))[0]
    assert lesson.to_do == "We now do hourly rounds."
    assert lesson.warning == "The posters made no difference."


def test_an_action_that_failed_is_a_warning_with_no_button(cast, file, term, browser):
    planned(cast, file("ST13"), term, done_on=ago(300), verdict="no_clear_change")
    page = browser(cast.officer).text(f"/events/{file('ST13').pk}/")
    assert "This was tried, and made no clear difference." in page
    assert 'value="Posters"' not in page


def test_a_stale_page_cannot_adopt_what_failed(cast, file, term, browser):
    failed = planned(cast, file("ST13"), term, done_on=ago(300), verdict="more")
    event = file("ST13")
    for key, title in [(f"action {failed.pk}", "Posters"), ("lesson 1", "Posters made no difference.")]:
        answers = {"event": event.pk, "key": key, "title": title}
        assert "did not work, so" in browser(cast.officer).post("/actions/adopt/", answers, follow=True).text
    assert not event.reviews.exists()


def test_a_penicillin_allergy_gets_no_general_advice_about_antibiotic_levels(cast, file, term):
    recommendations = recommend_for_event(cast.officer, file("ST23", "ST08"))
    assert {each.source for each in recommendations} == {term("ST08")}


def test_a_lesson_about_a_failure_that_the_text_does_not_hint_at_is_left_out(cast, file, publish, term):
    wrong_rate = file("ST69", "ST10")
    publish("ST69", "ST10", events=[wrong_rate], title="Keypads")
    pumps = {term("ST69").pk: 0.8}
    assert "Keypads" not in titles_of(recommend(cast.officer, pumps, [wrong_rate]))
    assert "Keypads" in titles_of(recommend(cast.officer, {**pumps, term("ST10").pk: 0.2}, [wrong_rate]))


def test_an_action_does_not_claim_that_all_its_reviews_events_are_similar(cast, file, term):
    planned(cast, file("ST13"), term).review.events.add(file("ST19"))
    assert recommend_for_event(cast.officer, file("ST13"))[0].grounds == "Action, from a review of 2 events"
