from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.accounts.models import today
from pse_reporting.demo.building import build_demo
from pse_reporting.events.lesson_queue import lesson_queue
from pse_reporting.operations.installing import install
from pse_reporting.reviews.corrective_actions.planning import update_action
from pse_reporting.reviews.daily_round import chase_and_judge
from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.investigations.signing_off import sign_off
from pse_reporting.reviews.models import Action
from tests.apps.helpers import planned


def ago(days):
    return today() - timedelta(days=days)


def test_a_review_is_seen_only_by_those_who_see_all_its_events(cast, units, file):
    review = start_review(
        user=cast.officer, title="A", kind="thematic", events=[file(), file(unit=units.birch)]
    )
    assert [review in reviews_visible_to(user) for user in (cast.officer, cast.manager, cast.nurse)] == [
        True,
        False,
        False,
    ]


def test_a_review_opens_with_what_was_decided_before_and_never_done(cast, file, term, browser):
    planned(cast, file("ST13"), term, title="Buy low beds", due_on=ago(200))
    review = start_review(user=cast.officer, title="Again", kind="huddle", events=[file("ST13")])
    page = browser(cast.officer).text(f"/reviews/{review.pk}/")
    assert "Buy low beds" in page
    assert "Not done: it was due" in page


def test_a_plan_of_only_weak_actions_is_pointed_out(cast, file, term, browser):
    action, officer = planned(cast, file("ST13"), term), browser(cast.officer)
    assert "Every action in this plan is weak" in officer.text(f"/reviews/{action.review_id}/sign-off/")
    stronger = {"title": "Low beds", "owner": cast.manager.pk, "due_on": today(), "strength": 3}
    page = officer.post(f"/reviews/{action.review_id}/new-action/", stronger, follow=True).text
    assert "Low beds" in page
    assert "plan is weak" not in page


def test_signing_off_needs_findings_closes_the_events_and_tells_the_reporters(cast, file, browser):
    event = file(user=cast.nurse)
    review = start_review(user=cast.manager, title="A", kind="huddle", events=[event])
    with pytest.raises(ValidationError, match="findings"):
        sign_off(officer=cast.officer, review=review, version=None, outcome="")
    update_review(user=cast.manager, review=review, changes={"findings": "INTERNAL"}, version=0)
    with pytest.raises(PermissionDenied):
        sign_off(officer=cast.manager, review=review, version=None, outcome="")
    sign_off(officer=cast.officer, review=review, version=None, outcome="New rails are on order")
    own = browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")
    assert ("New rails are on order" in own, ">closed<" in own, "INTERNAL" in own) == (True, True, False)
    with pytest.raises(ValidationError, match="signed off"):
        update_review(user=cast.manager, review=review, changes={"findings": "Other"}, version=None)


def test_an_owner_records_progress_and_gains_nothing_else(cast, file, term, browser):
    action, nurse = planned(cast, file("ST13", narrative="Private words"), term), browser(cast.nurse)
    path = f"/actions/{action.pk}/"
    assert "Say what shows" in nurse.post(path, {"done_on": today(), "version": 0}).text
    page = nurse.post(path, {"done_on": today(), "evidence": "Photos", "version": 0}, follow=True).text
    assert not any(words in page for words in ("Private words", "A review", "Did the fix hold"))
    action.refresh_from_db()
    assert action.check_on == today() + timedelta(days=180)
    with pytest.raises(PermissionDenied):
        update_action(user=cast.nurse, action=action, changes={"due_on": today()}, version=None)


@pytest.mark.parametrize(("late", "escalated"), [(1, False), (7, True)])
def test_an_overdue_action_reminds_its_owner_and_then_escalates(cast, file, term, late, escalated):
    planned(cast, file(), term, due_on=ago(late))
    chase_and_judge()
    assert cast.nurse.notices.filter(key__startswith="overdue").count() == 1
    assert cast.officer.notices.filter(key__startswith="escalated").exists() == escalated


def test_a_later_matching_event_is_flagged_as_a_recurrence(cast, file, term, browser):
    planned(cast, file("ST13"), term, done_on=ago(10))
    pages = [
        browser(cast.officer).text(f"/inbox/{e.pk}/")
        for e in (file("ST14"), file("ST19"), file("ST14", occurred_on=ago(20)))
    ]
    assert ["A recurrence" in page for page in pages] == [True, False, False]


def test_common_solutions_put_evidence_before_strength(cast, file, term, browser):
    for title, strength, verdict in [
        ("Weak", 1, "too_early"),
        ("Failed", 3, "more"),
        ("Strong", 3, "too_early"),
        ("Held", 1, "fewer"),
    ]:
        planned(cast, file("ST13"), term, title=f"Fix {title}", strength=strength, verdict=verdict)
    page = browser(cast.officer).text(f"/events/{file('ST13').pk}/")
    places = [page.index(f"Fix {title}") for title in ("Held", "Strong", "Weak", "Failed")]
    assert places == sorted(places)


def test_the_lesson_queue_ranks_by_reports_that_have_no_lesson(cast, file, publish):
    for code in ["ST13"] * 4 + ["ST19"] * 3 + ["ST20"] * 2 + ["ST41"]:
        file(code)
    publish("ST13"), publish("ST20", title="Draft", published=False)
    queue = [
        (str(wanted.unpublished or wanted.term), wanted.reports) for wanted in lesson_queue(cast.officer)
    ]
    assert queue == [("Insulin", 3), ("Draft", 2), ("Mislabelled specimen", 1)]


def test_the_demos_planted_fixes_get_the_right_verdicts(browser):
    install()
    build_demo()
    held, failed = (
        Action.objects.get(title__contains=words) for words in ("labels at the bedside", "posters")
    )
    assert (held.verdict, failed.verdict) == ("fewer", "no_clear_change")
    assert "would probably have shown" in browser(held.owner).text(f"/actions/{failed.pk}/")
