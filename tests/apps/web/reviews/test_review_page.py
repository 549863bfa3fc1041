"""A review's page."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import today
from pse_reporting.audit.actions import ConfirmationNeededError
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.investigations.signing_off import sign_off
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago


def test_a_review_shows_what_was_decided_before_and_never_done(cast, file, term, browser):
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


def test_a_review_runs_in_the_order_of_the_work(cast, file, browser):
    review = start_review(user=cast.officer, title="A fall", kind="huddle", events=[file()])
    page = browser(cast.officer).text(f"/reviews/{review.pk}/")
    steps = ["events", "timeline", "factors", "findings", "earlier", "actions"]
    assert sorted(steps, key=lambda step: page.index(f'id="{step}"')) == steps


def test_the_tasks_left_are_what_signing_off_objects_to(cast, file, browser):
    review = start_review(user=cast.officer, title="A fall", kind="huddle", events=[file()])
    question = review.family_questions.create(question="Why?")
    officer = browser(cast.officer)
    address = f"/reviews/{review.pk}/"

    def left_to_do():
        return [task.lack for task in officer.get(address).context["tasks"] if task.lack]

    def sign():
        sign_off(officer=cast.officer, review=review, version=None, outcome="")

    unwritten, unanswered = left_to_do()
    with pytest.raises(ValidationError, match=unwritten):
        sign()

    officer.post(f"{address}edit/?part=findings", {"findings": "The rail was loose."})
    assert left_to_do() == [unanswered]
    with pytest.raises(ConfirmationNeededError, match=unanswered):
        sign()

    officer.post(f"{address}family/{question.pk}/", {"question": "Why?", "answer": "A loose rail."})
    assert left_to_do() == []
    sign()
    assert review.signed_off_on == today()


def test_editing_one_part_leaves_the_others(cast, file, term, browser):
    events = [file(), file()]
    review = start_review(user=cast.officer, title="Falls", kind="huddle", events=events)
    officer = browser(cast.officer)
    address = f"/reviews/{review.pk}/edit/?part="
    officer.post(address + "findings", {"findings": "Dark.", "section_happened": "Two falls."})
    officer.post(address + "factors", {"factors": [term("ST13").pk]})
    officer.post(address + "events", {"events": events[0].reference})
    officer.post(address + "details", {"title": "A fall", "kind": "huddle"})
    review.refresh_from_db()
    assert (review.title, review.findings) == ("A fall", "Dark.")
    assert review.sections.get().text == "Two falls."
    assert review.factors.get() == term("ST13")
    assert review.events.get() == events[0]
