"""A review's timeline, from a tab that is out of date."""

import pytest

from tests.apps.reviews.steps import finish_review, review_of


@pytest.fixture
def review(cast, file):
    return review_of(file(), lead=cast.manager)


def test_removing_an_entry_that_someone_else_has_removed_says_that_it_is_gone(cast, review, browser):
    path = f"/reviews/{review.pk}/"
    browser(cast.manager).post(path, {"text": "The bell rang"})
    pressed = {"remove": review.timeline.get().pk}
    browser(cast.manager).post(path, pressed)
    assert not review.timeline.exists()
    assert "removed from the timeline already" in browser(cast.officer).post(path, pressed, follow=True).text


def test_an_entry_of_another_review_is_not_removed(cast, file, review, browser):
    entry = review_of(file(), lead=cast.officer).timeline.create(text="The bell rang")
    browser(cast.manager).post(f"/reviews/{review.pk}/", {"remove": entry.pk})
    assert entry.review.timeline.exists()


def test_removing_an_entry_after_the_sign_off_says_why_it_stays(cast, review, browser):
    entry = review.timeline.create(text="The bell rang")
    finish_review(cast.officer, review)
    page = browser(cast.manager).post(f"/reviews/{review.pk}/", {"remove": entry.pk}, follow=True).text
    assert "This review is signed off" in page
    assert review.timeline.exists()


def test_editing_a_proposed_step_that_is_gone_says_so(cast, review, browser):
    assert "accepted or dropped already" in browser(cast.manager).text(f"/reviews/{review.pk}/draft/1/")
