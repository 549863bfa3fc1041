"""A corrective action's page."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import PermissionDenied

from pse_reporting.accounts.models import today
from pse_reporting.reviews.corrective_actions.planning import update_action
from tests.apps.helpers import planned


def test_recording_an_action_as_done_needs_evidence(cast, file, term, browser):
    action = planned(cast, file(), term)
    page = browser(cast.nurse).post(f"/actions/{action.pk}/", {"done_on": today(), "version": 0}).text
    assert "Say what shows" in page


def test_an_owner_records_progress_and_sees_nothing_of_the_review(cast, file, term, browser):
    action = planned(cast, file("ST13", narrative="Private words"), term)
    progress = {"done_on": today(), "evidence": "Photos", "version": 0}
    page = browser(cast.nurse).post(f"/actions/{action.pk}/", progress, follow=True).text
    assert not any(words in page for words in ("Private words", "A review", "Did the fix hold"))
    action.refresh_from_db()
    assert action.check_on == today() + timedelta(days=180)


def test_an_owner_cannot_change_the_plan(cast, file, term):
    action = planned(cast, file(), term)
    with pytest.raises(PermissionDenied):
        update_action(user=cast.nurse, action=action, changes={"due_on": today()}, version=None)


def test_a_new_action_starts_with_what_went_wrong_in_the_reviews_events(cast, file, term, browser):
    review = planned(cast, file("ST13"), term).review
    form = browser(cast.officer).get(f"/reviews/{review.pk}/new-action/").context["form"]
    assert form.initial["terms"] == [term("ST13")]


def test_each_period_of_the_chart_links_to_the_events_that_it_counts(cast, file, term, browser):
    action = planned(cast, file(), term, done_on=today() - timedelta(days=100))
    recurrence = file("ST13", occurred_on=today() - timedelta(days=90))
    officer = browser(cast.officer)
    page = BeautifulSoup(officer.text(f"/actions/{action.pk}/"), "html.parser")
    first_period = officer.get(page.select_one("main table a")["href"])
    assert list(first_period.context["page"]) == [recurrence]


def test_an_actions_owner_does_not_read_the_later_check(cast, file, term, browser, api):
    action = planned(cast, file("ST13"), term, done_on=today(), evidence="Photos")
    update_action(user=cast.officer, action=action, changes={"check_result": "Mrs X fell"}, version=None)
    for user, reads in [(cast.officer, True), (cast.nurse, False)]:
        assert ("Mrs X" in browser(user).get(f"/actions/{action.pk}/").text) == reads
        assert ("Mrs X" in api(user).get(f"/api/v1/actions/{action.pk}/").text) == reads
