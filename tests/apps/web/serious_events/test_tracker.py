"""The tracker of serious events: its rows, their summaries, and signing it."""

import csv
import io

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events import id_sets
from pse_reporting.events.models import Event
from pse_reporting.events.routes.models import TermMark
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.retention import delete_some_expired
from pse_reporting.privacy.summaries import save_summary
from pse_reporting.reviews.duties.recording import record_deadline
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.models import Action, BoardSummary, ChosenResponse, RecurrenceCheck, SignedTracker
from pse_reporting.reviews.serious_events.recurring import check_recurrence
from pse_reporting.reviews.serious_events.signing import digest_of, sign_tracker, signed_rows
from pse_reporting.reviews.serious_events.tracker import tracker
from pse_reporting.reviews.triage.life_cycle import catch_up
from tests.apps.helpers import planned, remove_name
from tests.apps.reviews.candour import told
from tests.apps.reviews.steps import ago, change, finish_review

SUMMARY = "A patient fell and broke a hip."


@pytest.fixture
def executive(units):
    user = User.objects.create(username="board_member", name="A Director")
    user.grants.create(role="executive", site=units.alder.site)
    return user


def references(user, **options):
    return [row.reference for row in tracker(user, **options)]


def unfinished(user):
    (row,) = tracker(user)
    return [part.name for part in row.parts if not part.is_finished]


def sign(officer):
    return sign_tracker(officer=officer, digest=digest_of(tracker(officer)), confirmed=True)


def test_it_has_each_serious_event_of_ours_whatever_its_date(cast, file, pse, term):
    old = file(harm="severe", occurred_on=ago(3_000))
    change(cast.officer, old, status="closed")
    graded_down = file(harm="moderate", occurred_on=ago(2))
    change(cast.manager, graded_down, harm="mild")
    TermMark.objects.create(term=term("ST12"), always_to_officer=True)
    never_event = file("ST13", harm="none", occurred_on=ago(1))
    file(harm="mild")
    Event.objects.filter(pk=file(harm="death").pk).update(arose_outside=True)
    pse("import_reports", "id,narrative,harm\n1,Long ago,death\n")
    assert references(cast.officer) == [old.reference, graded_down.reference, never_event.reference]
    assert references(cast.south_officer) == []


def test_abuse_is_tracked_whatever_its_harm_though_nobody_marked_the_term(cast, file):
    abuse = file("ST96", harm="mild")
    assert references(cast.officer) == [abuse.reference]


@pytest.mark.parametrize("most_listed", [0, 5_000], ids=["as for many events", "as for few"])
def test_a_row_stays_until_every_part_is_finished(cast, file, term, monkeypatch, most_listed):
    monkeypatch.setattr(id_sets, "_MOST_LISTED", most_listed)
    add_starter_rules(OPERATOR)
    event = file(harm="severe", affected="patient")
    catch_up(event)
    assert unfinished(cast.officer) == ["Candour", "Outside report", "Review", "Actions", "Recurred?"]
    for stage in event.candour_stages.all():
        told(cast.officer, stage)
    outside = event.deadlines.get(rule__kind="outside")
    record_deadline(user=cast.officer, deadline=outside, done_on=today(), note="")
    finish_review(cast.officer, planned(cast, event, term).review)
    Action.objects.update(said_done_on=today(), recorded_on=today())
    assert unfinished(cast.officer) == ["Actions", "Recurred?"]
    Action.objects.update(done_on=today(), accepted_on=today())
    check_recurrence(officer=cast.officer, event=event, has_recurred=False)
    assert references(cast.officer) == []
    assert references(cast.officer, finished=True) == [event.reference]


@pytest.mark.parametrize(("chosen", "is_finished"), [("none", True), ("investigation", False)])
def test_only_the_choice_of_no_further_review_stands_for_a_review(cast, file, chosen, is_finished):
    ChosenResponse.objects.create(event=file(harm="moderate"), kind=chosen, reason="Known")
    assert ("Review" not in unfinished(cast.officer)) == is_finished


def test_it_is_too_early_to_clear_an_event_that_has_had_no_response(cast, file):
    with pytest.raises(ValidationError, match="too early"):
        check_recurrence(officer=cast.officer, event=file(harm="moderate"), has_recurred=False)


def test_a_check_is_owed_again_after_a_later_action(cast, file, term):
    event = file(harm="moderate")
    finish_review(cast.officer, planned(cast, event, term).review)
    RecurrenceCheck.objects.create(event=event, has_recurred=True, checked_on=ago(5))
    Action.objects.update(done_on=today(), accepted_on=today())
    assert unfinished(cast.officer) == ["Recurred?"]


def test_clearing_an_event_warns_of_reports_since_its_action(cast, file, term, browser):
    event = file("ST13", harm="moderate", occurred_on=ago(20))
    finish_review(cast.officer, planned(cast, event, term).review)
    Action.objects.update(done_on=ago(10), accepted_on=ago(10))
    file("ST13", occurred_on=ago(1))
    page = browser(cast.officer).post(f"/events/{event.pk}/recurrence/", {"has_recurred": "no"})
    assert "events that it should prevent have been reported: 1" in page.text
    assert page.context["count"] == 1
    assert not RecurrenceCheck.objects.exists()


def test_more_rows_cost_no_more_queries(cast, file, term, browser):
    officer = browser(cast.officer)

    def queries():
        planned(cast, file(harm="severe"), term)
        officer.get("/serious-events/")
        with CaptureQueriesContext(connection) as captured:
            officer.get("/serious-events/")
        return len(captured)

    assert queries() == queries()


def test_a_summary_is_not_saved_until_its_identifiers_are_replaced_or_approved(cast, file, browser):
    officer = browser(cast.officer)
    path = f"/events/{file(harm='severe').pk}/summary/"
    typed = {"text": "Ring 07700 900123 about the fall."}
    keys = officer.post(path, typed).context["keys"]
    assert "900123" not in officer.post(path, {**typed, "replace": keys}).context["form"]["text"].value()
    assert not BoardSummary.objects.exists()
    officer.post(path, {**typed, "publish": keys})
    assert BoardSummary.objects.get().text == typed["text"]


def test_the_api_checks_a_summary_too(cast, file, api):
    path = f"/api/v1/events/{file(harm='severe').pk}/summary/"
    assert "07700 900123" in api(cast.officer).put(path, {"text": "Ring 07700 900123."}).data["approved"]
    assert api(cast.officer).put(path, {"text": SUMMARY, "version": 0}).status_code == 200
    assert api(cast.officer).put(path, {"text": "A fall.", "version": 0}).status_code == 409


def test_an_executive_reads_the_summary_and_nothing_else_of_the_event(
    cast, file, units, executive, browser, api
):
    event = file(harm="severe", narrative="SECRET")
    file(harm="severe", unit=units.larch)
    save_summary(officer=cast.officer, event=event, text=SUMMARY)
    signed = sign(cast.officer)
    for path in ("/serious-events/", f"/serious-events/signed/{signed.pk}/"):
        page = browser(executive).text(path)
        assert SUMMARY in page
        assert not any(words in page for words in ("SECRET", "Alder", f"/events/{event.pk}/", "Sign for the"))
    (row,) = api(executive).get("/api/v1/serious-events/").data["rows"]
    assert (row["summary"], row["event"], row["day"], row["unit"]) == (SUMMARY, None, None, "")
    assert browser(executive).post("/serious-events/", {"digest": ""}).status_code == 403


def test_the_board_pack_has_the_summary(cast, file, browser, api):
    event = file(harm="severe")
    save_summary(officer=cast.officer, event=event, text=SUMMARY)
    assert SUMMARY in browser(cast.officer).text("/board-pack/")
    summaries = api(cast.officer).get("/api/v1/board-pack/").data["serious_summaries"]
    assert summaries == [{"reference": event.reference, "summary": SUMMARY}]


def test_signing_asks_first_and_says_what_has_no_summary(cast, file, browser):
    file(harm="severe")
    officer = browser(cast.officer)
    shown = {"digest": officer.get("/serious-events/").context["digest"]}
    form = officer.post("/serious-events/", shown).context["form"]
    assert "without a summary: 1 of 1" in form.warning
    page = officer.post("/serious-events/", {**shown, "confirmed": form.answers_digest()}, follow=True)
    assert f"Signed for the board by {cast.officer}" in page.text


def test_nobody_signs_rows_that_have_changed_since_they_were_read(cast, file, api):
    officer = api(cast.officer)
    digest = officer.get("/api/v1/serious-events/").data["digest"]
    file(harm="death")
    assert officer.post("/api/v1/signed-trackers/", {"digest": digest}).status_code == 409
    assert not SignedTracker.objects.exists()


def test_what_was_signed_stays_as_it_stood(cast, file):
    event = file(harm="moderate")
    save_summary(officer=cast.officer, event=event, text=SUMMARY)
    as_it_stood = tracker(cast.officer)
    signed = sign(cast.officer)
    save_summary(officer=cast.officer, event=event, text="The patient has died.")
    change(cast.officer, event, harm="death")
    ChosenResponse.objects.create(event=event, kind="investigation")
    assert signed_rows(cast.officer, signed) == as_it_stood


def test_a_signed_row_is_hidden_from_whoever_may_not_see_its_event(cast, file, executive):
    event = file(harm="severe")
    signed = sign(cast.officer)
    event.excluded.add(executive)
    assert signed_rows(cast.south_officer, signed) == []
    assert signed_rows(executive, signed) == []


def test_redaction_reaches_a_name_that_only_the_signed_copy_still_has(cast, file):
    event = file(harm="severe")
    BoardSummary.objects.create(event=event, text="Wiremu Ngata fell.")
    signed = sign(cast.officer)
    save_summary(officer=cast.officer, event=event, text=SUMMARY)
    remove_name(cast.officer, event, "Wiremu Ngata")
    assert signed_rows(cast.officer, signed)[0].summary == "[removed] fell."


def test_retention_takes_the_summary_and_the_signed_row_with_the_event(cast, file):
    event = file(harm="severe")
    save_summary(officer=cast.officer, event=event, text=SUMMARY)
    signed = sign(cast.officer)
    Event.objects.update(status="closed", closed_on=ago(800))
    delete_some_expired(Retention(years=1, serious_years=1))
    assert not BoardSummary.objects.exists()
    assert not signed.rows.exists()


def test_a_download_has_no_more_than_the_page(cast, file, browser, executive):
    def only_row(user, path):
        text = browser(user).get(path, {"format": "csv"}).content.decode("utf-8-sig")
        (row,) = csv.DictReader(io.StringIO(text))
        return row

    event = file(harm="severe", occurred_on=today())
    save_summary(officer=cast.officer, event=event, text=SUMMARY)
    signed = sign(cast.officer)
    row = only_row(cast.officer, "/serious-events/")
    assert (row["day"], row["summary"]) == (str(today()), SUMMARY)
    assert (row["review"], row["recurred"]) == ("No response chosen", "Not checked")
    assert only_row(executive, f"/serious-events/signed/{signed.pk}/") == row | {"day": "", "unit": ""}
