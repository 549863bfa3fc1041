"""What a specialist sees and does."""

import html
import re
from datetime import date

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from pse_reporting.accounts.actions import save_team
from pse_reporting.audit.jobs import seal
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.privacy.jobs import tell_officers
from pse_reporting.reviews.answers.actions import answer_questions
from pse_reporting.reviews.handover.jobs import hand_over_work
from pse_reporting.reviews.investigations.actions import start_review
from pse_reporting.reviews.routes.actions import refer_event, withdraw_referral
from pse_reporting.reviews.routes.queries import Referral
from pse_reporting.reviews.triage.actions import exclude_people, link_duplicate, update_event
from pse_reporting.reviews.triage.jobs import route_events
from pse_reporting.reviews.triage.queries import inbox_of
from tests.apps.question_sets import follow_up


@pytest.fixture
def sent(cast, file, add_rule):
    add_rule("ST01")
    event = file("ST19", harm="none", narrative="Insulin was late", user=cast.nurse, identity="confidential")
    route_events()
    return event


def test_no_page_or_call_shows_another_event_or_a_confidential_name(
    cast, file, publish, sent, pharmacist, browser, api
):
    other = file("ST13", narrative="Insulin was late, and SECRET fell")
    publish("ST13", events=[other], title="SECRET draft", published=False)
    route_events()
    pages = ["/", "/events/", "/events/?q=late", f"/events/{sent.pk}/", f"/events/{sent.pk}/similar/"]
    pages += ["/search/?q=insulin", "/events/export/?format=csv", "/lessons/", "/trends/", "/inbox/duties/"]
    calls = ["events/", f"events/{sent.pk}/", f"events/{sent.pk}/similar/", "inbox/", "lessons/"]
    answers = [browser(pharmacist).text(path) for path in pages]
    answers += [api(pharmacist).get(f"/api/v1/{path}").text for path in calls]
    assert "Insulin was late" in answers[3]
    for answer in answers:
        assert "SECRET" not in answer
        assert other.reference not in answer
        assert cast.nurse.name not in answer
    assert api(pharmacist).get("/api/v1/trends/").json()["breakdown"]["events"] == 1
    assert browser(pharmacist).get(f"/events/{other.pk}/").status_code == 404


def test_handing_back_leaves_a_note_tells_the_ward_and_keeps_the_sight(cast, sent, pharmacist, browser):
    browser(pharmacist).post(f"/events/{sent.pk}/hand-back/", {"note": "Move the round."})
    assert not inbox_of(pharmacist).exists()
    assert list(visible_to(pharmacist)) == [sent]
    assert cast.manager.notices.filter(text__contains="handed an event back").exists()
    assert "Move the round." in browser(cast.manager).text(f"/events/{sent.pk}/messages/")


@pytest.mark.parametrize("changes", [{"status": Status.CLOSED}, {"harm": "mild"}, {"kind": "near_miss"}])
def test_a_specialist_does_not_close_grade_or_correct(sent, pharmacist, changes):
    with pytest.raises(PermissionDenied):
        update_event(user=pharmacist, event=sent, changes=changes, reason="Because")


def test_a_specialist_is_offered_no_step_that_is_refused(sent, pharmacist, browser):
    page = browser(pharmacist).text(pharmacist.notices.get().path)
    assert "Hand it back" in page
    for link in set(re.findall(r'<a [^>]*href="(/[^"#]*)', page)):
        assert browser(pharmacist).get(html.unescape(link)).status_code < 400, link


def test_a_specialist_answers_the_handlers_questions(sent, term, pharmacist):
    question = follow_up(term("ST19"), "Which insulin?")
    assert answer_questions(user=pharmacist, event=sent, answers={question: "Glargine"})


def test_a_specialist_cannot_keep_an_event_by_putting_it_in_a_review(sent, pharmacist):
    with pytest.raises(ValidationError, match="as a specialist"):
        start_review(user=pharmacist, title="Mine", kind="huddle", events=[sent], members=[pharmacist])


def test_leaving_the_team_ends_the_sight_and_withdraws_the_notices(cast, sent, pharmacy, pharmacist, browser):
    browser(cast.admin).post(f"/routes/teams/{pharmacy.pk}/", {"name": "Pharmacy", "remove": [pharmacist.pk]})
    assert browser(pharmacist).get(f"/events/{sent.pk}/").status_code == 403
    seal()
    hand_over_work()
    assert not pharmacist.notices.exists()


def test_an_event_that_is_kept_from_a_member_stays_so(cast, sent, pharmacist):
    exclude_people(officer=cast.officer, event=sent, add=[pharmacist])
    assert not visible_to(pharmacist).exists()
    assert not pharmacist.notices.exists()


def test_an_event_for_officers_only_is_never_sent(cast, file, sent, pharmacy, pharmacist):
    kept = file("ST19", officers_only=True)
    route_events()
    with pytest.raises(ValidationError, match="officers only"):
        refer_event(officer=cast.officer, event=kept, team=pharmacy)
    assert list(visible_to(pharmacist)) == [sent]
    link_duplicate(officer=cast.officer, duplicate=kept, original=sent)
    assert not visible_to(pharmacist, uncounted=True).exists()


def test_no_rule_sends_again_what_an_officer_took_back_but_she_can(cast, sent, pharmacy, pharmacist):
    withdraw_referral(officer=cast.officer, event=sent, team=pharmacy)
    route_events()
    assert not visible_to(pharmacist).exists()
    refer_event(officer=cast.officer, event=sent, team=pharmacy)
    assert list(inbox_of(pharmacist)) == [sent]


def test_the_officers_are_told_when_an_administrator_joins_a_team(cast, pharmacy):
    save_team(administrator=cast.admin, team=pharmacy, members=[cast.admin])
    seal()
    tell_officers()
    assert cast.officer.notices.filter(urgent=True, text__contains="administrator").exists()


def test_no_query_of_a_page_grows_with_the_teams_events(sent, pharmacy, pharmacist, browser):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.text(f"/events/{sent.pk}/")
        return [query["sql"] for query in captured]

    client = browser(pharmacist)
    queries()
    before = queries()
    events = Event.objects.bulk_create(Event(reference=str(n), status=Status.CLOSED) for n in range(2_000))
    Referral.objects.bulk_create(Referral(event=event, team=pharmacy, sent_on=date.min) for event in events)
    after = queries()
    assert len(after) == len(before)
    assert max(map(len, after)) < max(map(len, before)) + 100
