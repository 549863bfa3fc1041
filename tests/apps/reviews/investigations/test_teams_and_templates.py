"""A review's team, its template and its sign-off, and the response that is chosen for an event."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import Grant, Role, today
from pse_reporting.events.visibility import visible_to
from pse_reporting.exchange.exports.report_table import ReportTable
from pse_reporting.reviews.investigations.actions import choose_response, sign_off, start_review
from pse_reporting.reviews.investigations.chasing import chase_reviews
from pse_reporting.reviews.investigations.queries import response_to, reviews_visible_to
from pse_reporting.reviews.triage.restricting import exclude_people
from tests.apps.pages import form_with, press
from tests.apps.reviews.steps import ago, change, edit_review, review_of


def investigate(user, event, **options):
    review = start_review(user=user, title="Why?", kind="investigation", events=[event], **options)
    edit_review(user, review, findings="No rails")
    return review


def sign(officer, review):
    sign_off(officer=officer, review=review, version=None, outcome="Rails", confirmed=True)


def test_a_member_sees_that_review_and_its_events_and_no_others(cast, file, browser):
    event = file()
    file()
    review = review_of(event, lead=cast.officer)
    review_of(event, lead=cast.officer)
    officer = browser(cast.officer)
    press(officer, "Save", officer.get(f"/reviews/{review.pk}/team/"), add=cast.nurse.pk)
    assert list(visible_to(cast.nurse)) == [event]
    assert list(reviews_visible_to(cast.nurse)) == [review]
    for address in ("/inbox/", f"/events/{event.pk}/", f"/reviews/{review.pk}/"):
        assert browser(cast.nurse).get(address).status_code == 200


def test_a_member_who_is_taken_off_the_team_loses_the_events_and_the_notice(cast, file):
    review = investigate(cast.officer, file(), members=[cast.nurse])
    assert cast.nurse.notices.get().text == "You are on the team of a review."
    edit_review(cast.officer, review, members=[])
    assert not visible_to(cast.nurse).exists()
    assert not cast.nurse.notices.exists()


def test_an_event_that_is_kept_from_a_member_stays_hidden_with_its_review(cast, file):
    event = file()
    investigate(cast.officer, event, members=[cast.nurse])
    exclude_people(officer=cast.officer, event=event, add=[cast.nurse])
    assert not visible_to(cast.nurse).exists()
    assert not reviews_visible_to(cast.nurse).exists()
    assert not cast.nurse.notices.exists()


def test_a_member_cannot_pass_the_events_on(cast, file):
    event = file()
    review = investigate(cast.officer, event, members=[cast.nurse])
    with pytest.raises(ValidationError, match="Only its lead"):
        edit_review(cast.nurse, review, members=[cast.nurse, cast.admin])
    with pytest.raises(ValidationError, match="cannot put it in another"):
        review_of(event, lead=cast.nurse)


def test_the_lead_cannot_sign_off_a_full_investigation(cast, file):
    with pytest.raises(ValidationError, match="another officer must sign"):
        sign(cast.officer, investigate(cast.officer, file()))


def test_handing_over_the_lead_does_not_let_her_sign(cast, file):
    review = investigate(cast.officer, file())
    edit_review(cast.officer, review, lead=cast.manager)
    with pytest.raises(ValidationError, match="another officer must sign"):
        sign(cast.officer, review)


def test_the_lead_cannot_make_it_a_huddle(cast, file):
    with pytest.raises(ValidationError, match="has not led"):
        edit_review(cast.officer, investigate(cast.officer, file()), kind="huddle")


def test_another_officer_signs_it_off(cast, file):
    Grant.objects.create(user=cast.admin, role=Role.OFFICER)
    review = investigate(cast.officer, file())
    sign(cast.admin, review)
    assert review.signed_off_by == cast.admin


def test_an_officer_who_started_it_for_someone_else_signs_it_off(cast, file):
    review = investigate(cast.officer, file(), lead=cast.nurse)
    assert list(reviews_visible_to(cast.nurse)) == [review]
    sign(cast.officer, review)
    assert review.signed_off_by == cast.officer


def test_signing_off_points_out_what_is_unanswered(cast, file):
    review = investigate(cast.officer, file(), lead=cast.manager)
    review.family_questions.create(question="Why was she alone?")
    with pytest.raises(ValidationError, match=r"family has no answer.*What this review covers"):
        sign_off(officer=cast.officer, review=review, version=None, outcome="Rails")


def test_a_heading_is_answered_in_its_own_box_and_outlasts_a_change_of_kind(cast, file, browser):
    review = review_of(file(), lead=cast.manager)
    manager = browser(cast.manager)
    form = manager.get(f"/reviews/{review.pk}/edit/")
    press(manager, "Save", form, section_support="Her son", kind="after_action")
    page = manager.get(f"/reviews/{review.pk}/")
    sections = {heading.title: text for heading, text in page.context["sections"].items()}
    assert sections["Who needs support"] == "Her son"
    assert sections["What was meant to happen"] == ""
    assert page.context["review"].due_on == today() + timedelta(days=21)


def test_the_familys_question_is_recorded_and_then_answered(cast, file, browser):
    review = review_of(file(), lead=cast.manager)
    manager = browser(cast.manager)
    press(manager, "Save", manager.get(f"/reviews/{review.pk}/family/"), question="Why was she alone?")
    assert "Not answered yet" in manager.text(f"/reviews/{review.pk}/")
    asked = review.family_questions.get()
    press(
        manager, "Save", manager.get(f"/reviews/{review.pk}/family/{asked.pk}/"), answer="Two were off sick"
    )
    assert "Two were off sick" in manager.text(f"/reviews/{review.pk}/")


def test_an_overdue_review_is_shown_and_chased(cast, file, browser):
    investigate(cast.manager, file(), due_on=ago(8))
    chase_reviews(today())
    assert "Overdue" in browser(cast.officer).text("/reviews/")
    assert cast.manager.notices.first().text == "A review that you lead is overdue."
    assert cast.officer.notices.first().text == "A review is well overdue."


def test_the_api_starts_a_review_with_its_team_and_answers(cast, file, api):
    fields = {"title": "A", "kind": "huddle", "events": [file().pk], "members": ["nurse"]}
    client = api(cast.officer)
    made = client.post("/api/v1/reviews/", fields | {"sections": {"happened": "She fell"}}, format="json")
    assert made.json()["sections"]["happened"] == "She fell"
    assert made.json()["members"] == ["nurse"]
    refused = client.post("/api/v1/reviews/", fields | {"sections": {"mood": "Low"}}, format="json")
    assert refused.status_code == 400
    assert reviews_visible_to(cast.officer).count() == 1


def test_no_further_review_is_recorded_with_its_reason(cast, file, browser):
    event = file()
    manager = browser(cast.manager)
    form = manager.get(f"/events/{event.pk}/response/")
    form_with("Save", form).send(manager, "Save", response="none", reason="The falls programme covers it")
    page = manager.text(f"/events/{event.pk}/handling/")
    assert "No further review." in page
    assert "The falls programme covers it" in page


def test_only_an_officer_decides_that_a_serious_event_needs_no_review(cast, file):
    with pytest.raises(ValidationError, match="Only a safety officer"):
        choose_response(user=cast.manager, event=file(harm="severe"), kind="none", reason="Known")


def test_no_further_review_lapses_when_the_harm_becomes_serious(cast, file, browser):
    event = file()
    choose_response(user=cast.manager, event=event, kind="none", reason="No harm")
    change(cast.officer, event, harm="severe")
    assert response_to(event) is None
    assert "has lapsed" in browser(cast.officer).text(f"/events/{event.pk}/history/")


def test_a_review_replaces_no_further_review(cast, file):
    event = file()
    choose_response(user=cast.manager, event=event, kind="none", reason="No harm")
    review_of(event, lead=cast.officer)
    assert response_to(event).kind == "huddle"


def test_a_review_says_why_it_was_chosen(cast, file, browser):
    review = investigate(cast.officer, file(), reason="The third this year")
    assert "The third this year" in browser(cast.manager).text(f"/reviews/{review.pk}/")


def test_a_huddle_does_not_pass_for_the_full_investigation_that_was_chosen(cast, file):
    event = file()
    choose_response(user=cast.officer, event=event, kind="investigation", reason="She broke her hip")
    huddle = review_of(event, lead=cast.officer)
    edit_review(cast.officer, huddle, findings="No rails")
    with pytest.raises(ValidationError, match="A full investigation was chosen"):
        sign_off(officer=cast.officer, review=huddle, version=None, outcome="Rails")
    investigate(cast.officer, event)
    sign_off(officer=cast.officer, review=huddle, version=None, outcome="Rails")
    assert huddle.signed_off_on == today()


def test_an_export_has_the_response_and_its_reason(cast, file):
    choose_response(user=cast.manager, event=file(), kind="none", reason="No harm")
    file()
    table = ReportTable(cast.manager, visible_to(cast.manager))
    rows = [dict(zip(table.headings, row, strict=True)) for row in table.rows()]
    chosen = [(row["chosen_response"], row["response_reason"]) for row in rows]
    assert chosen == [("No further review", "No harm"), ("", "")]
