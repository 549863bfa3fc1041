"""A review's page."""

from pse_reporting.accounts.models import today
from pse_reporting.reviews.investigations.reviewing import start_review
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago


def test_a_review_opens_with_what_was_decided_before_and_never_done(cast, file, term, browser):
    planned(cast, file("ST13"), term, title="Buy low beds", due_on=ago(200))
    review = start_review(user=cast.officer, title="Again", kind="huddle", events=[file("ST13")])
    page = browser(cast.officer).text(f"/reviews/{review.pk}/")
    assert "Buy low beds" in page
    assert "Not done: it was due" in page


def test_a_plan_of_only_weak_actions_is_pointed_out(cast, file, term, browser):
    action = planned(cast, file("ST13"), term)
    officer = browser(cast.officer)
    assert "Every action in this plan is weak" in officer.text(f"/reviews/{action.review_id}/sign-off/")
    stronger = {"title": "Low beds", "owner": cast.manager.pk, "due_on": today(), "strength": 3}
    page = officer.post(f"/reviews/{action.review_id}/new-action/", stronger, follow=True).text
    assert "Low beds" in page
    assert "plan is weak" not in page


def test_a_review_lists_its_events(cast, file, browser):
    events = [file(), file()]
    review = start_review(user=cast.officer, title="Two falls", kind="thematic", events=events)
    assert set(browser(cast.officer).get(f"/reviews/{review.pk}/").context["events"]) == set(events)
