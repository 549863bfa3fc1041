import re
from datetime import UTC, date, datetime, timedelta
from unittest import mock

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.utils import timezone

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event, Report, Reporter
from pse_reporting.matching.models import Vote
from tests.apps.helpers import PASSWORD

TEXT = "Found on the floor <b>beside</b> the bed"
SHOWN = "Found on the floor &lt;b&gt;beside&lt;/b&gt; the bed"


def send(client, fields=None, **answers):
    fields = fields or client.hidden_fields("/report/")
    return client.post("/report/", fields | {"narrative": TEXT, "step": "send"} | answers, follow=True)


def code_in(response):
    return re.search(r'receipt-code">([\w-]+)', response.text)[1]


def rows_by_model():
    return {model: list(model.objects.values()) for model in apps.get_models()}


def test_only_what_happened_is_required(browser):
    assert SHOWN in send(browser()).text
    report = Report.objects.get()
    assert (report.narrative, report.identity, report.harm, report.event.harm) == (TEXT, "anonymous", "", "")


def test_the_form_says_whom_to_phone_and_asks_only_the_reporters_axes(browser, units):
    page = browser().text("/report/")
    assert "Nobody watches this form live" in page
    assert "phone the coordinator on 4000" in page
    assert "What played a part?" in page
    assert "Who should learn" not in page


def test_the_unit_supplies_clinical_area_and_setting(browser, units, term):
    send(browser(), unit=units.alder.pk, terms=[term("ST13").pk], harm="mild")
    event = Event.objects.get()
    assert {(a.term.code, a.source) for a in event.annotations.all()} == {
        ("ST13", "reporter"),
        ("CA10", "unit"),
        ("SC01", "unit"),
    }
    assert (event.harm, event.harm_scale, event.harm_graded_by) == ("mild", "ahrq-1.2", "reporter")


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"occurred_on": date(2999, 1, 1)}, "or an earlier one"),
        ({"identity": "named"}, "Give your name"),
        ({"prevention": "x" * 50_001}, "Shorten this to 50,000"),
        ({"patient_reference": "a\0b"}, "Null characters"),
    ],
)
def test_an_error_keeps_the_text(browser, answers, message):
    page = send(browser(), **answers).text
    assert message in page
    assert SHOWN in page
    assert not Report.objects.exists()


def test_the_picker_works_by_plain_form_posts_and_files_nothing(browser, term):
    client = browser()
    found = send(client, **{"terms-find": "wbit", "terms-do": "find"}).text
    assert term("ST41").definition.split(",")[0][:20] in found
    chosen = send(client, **{"terms-do": f"add:{term('ST12').pk}"}).text
    assert term("ST12").solutions[0] in chosen
    assert SHOWN in chosen
    assert "Fall from bed" in send(client, **{"terms-do": f"browse:{term('ST12').pk}"}).text
    assert not Report.objects.exists()


def test_a_double_click_files_one_report(browser):
    client = browser()
    fields = client.hidden_fields("/report/")
    assert code_in(send(client, fields)) == code_in(send(client, fields))
    assert Event.objects.count() == Report.objects.count() == 1


def test_a_changed_resend_is_neither_swallowed_nor_filed_unasked(browser):
    client = browser()
    fields = client.hidden_fields("/report/")
    code = code_in(send(client, fields, identity="named", name="Al"))
    page = send(client, fields, identity="anonymous").text
    assert f"did arrive, marked named. Its receipt code is {code}" in page
    assert SHOWN in page
    assert Report.objects.count() == 1
    send(client, fields, key=re.search(r'name="key" value="(.*?)"', page)[1], identity="anonymous")
    assert Report.objects.count() == 2


def test_a_term_typed_whole_but_not_tapped_is_kept(browser, term):
    send(browser(), **{"terms-find": "Insulin"})
    assert Event.objects.get().term_ids() == [term("ST19").pk]


def test_send_uses_a_sign_in_that_was_typed_on_the_form(browser, cast):
    send(browser(), identity="named", **{"sign-in-username": "nurse", "sign-in-password": PASSWORD})
    assert Reporter.objects.get().user == cast.nurse


def test_an_expired_session_keeps_the_text_and_signing_in_again_files_it(browser, cast):
    client = browser(cast.nurse)
    fields = client.hidden_fields("/report/")
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    page = send(client, fields, identity="named").text
    assert "You were signed out" in page
    assert SHOWN in page
    credentials = {"sign-in-username": "Nurse", "sign-in-password": PASSWORD}
    assert SHOWN in send(client, fields, step="sign-in", **credentials).text
    send(client, fields, identity="named")
    assert Reporter.objects.get().user == cast.nurse


def test_a_lost_csrf_cookie_keeps_the_text_but_another_site_gets_nothing(browser):
    client = browser(enforce_csrf_checks=True)
    fields = client.hidden_fields("/report/")
    client.cookies.clear()
    assert SHOWN in send(client, fields).text
    assert SHOWN not in client.post("/report/", {"narrative": TEXT}, HTTP_ORIGIN="http://elsewhere.test").text
    assert not Report.objects.exists()


def test_not_you_signs_out_and_keeps_the_text(browser, cast):
    client = browser(cast.nurse)
    assert "Reporting as <strong>Nurse Person" in client.text("/report/")
    page = send(client, step="not-you").text
    assert SHOWN in page
    assert "Nurse Person" not in page
    assert client.get("/my-reports/").status_code == 302


def test_a_report_never_goes_under_whoever_signed_in_meanwhile(browser, cast):
    client = browser(cast.nurse)
    fields = client.hidden_fields("/report/")
    client.force_login(cast.manager)
    assert "Manager Person is now signed in" in send(client, fields, identity="named").text
    assert not Report.objects.exists()


def test_a_name_without_an_account_is_marked_unverified(browser, cast):
    send(browser(), identity="named", name="Sam Porter")
    assert "Sam Porter (unverified)" in browser(cast.officer).text(f"/events/{Event.objects.get().pk}/")


def test_the_receipt_survives_a_reload_and_opens_by_its_code(browser):
    client = browser()
    response = send(client)
    code = code_in(response)
    assert response.redirect_chain == [("/report/receipt/", 302)]
    assert code in client.text("/report/receipt/")
    typed = code.lower().replace("-", " ").replace("0", "o")
    assert SHOWN in browser().post("/report/find/", {"code": typed}, follow=True).text
    assert "No report has this code" in browser().post("/report/find/", {"code": "0" * 16}).text
    assert code.replace("-", "") not in str(rows_by_model()).replace("-", "")


def test_finish_leaves_nothing_even_if_the_browser_sends_the_form_again(browser, cast):
    client = browser(cast.nurse)
    fields = client.hidden_fields("/report/")
    assert "no-store" in send(client, fields, identity="anonymous")["Cache-Control"]
    send(client, narrative="A later report")
    client.post("/sign-out/")
    assert SHOWN not in client.text("/report/receipt/")
    assert client.get("/my-reports/").status_code == 302
    for again in (
        {"identity": "anonymous"},
        {"terms-do": "find"},
        {"occurred_on": "bad"},
        {"step": "not-you"},
    ):
        assert SHOWN not in send(client, fields, **again).text
    assert Report.objects.count() == 2


def test_an_anonymous_report_and_its_votes_tie_to_no_account_address_or_time(
    browser, cast, term, publish, caplog
):
    lesson = publish("ST12")
    client = browser(cast.nurse, REMOTE_ADDR="192.0.2.77")
    before = rows_by_model()
    send(client, identity="anonymous", name="Typed Name", terms=[term("ST12").pk])
    client.post("/report/receipt/", client.hidden_fields("/report/receipt/") | {"verdict": "agree"})
    new = [row for model, rows in rows_by_model().items() for row in rows if row not in before[model]]
    assert Vote.objects.get().lesson == lesson
    assert not [row for row in new for value in row.values() if isinstance(value, datetime)]
    assert not [
        row for row in new if any(row.get(f"{who}_id") for who in ("user", "voter", "actor", "added_by"))
    ]
    assert not re.search(r"192\.0\.2|Typed Name|Nurse", str(new) + caplog.text)
    assert SHOWN not in client.text("/my-reports/")


def test_the_receipt_shows_published_lessons_and_nothing_else_of_other_events(browser, file, publish, term):
    other = file("ST13", narrative="Private words", immediate_action="Private action")
    publish("ST13", events=[other])
    publish("ST13", title="Unapproved", published=False)
    publish("ST19", title="Insulin pens")
    page = send(browser(), terms=[term("ST13").pk]).text
    assert "Low beds helped." in page
    assert not re.search("Private|Unapproved|Insulin pens|General advice", page)


def test_with_no_lessons_the_receipt_gives_general_advice(browser, term):
    page = send(browser(), terms=[term("ST12").pk]).text
    assert "General advice" in page
    assert term("ST12").solutions[0] in page


def test_saying_not_similar_changes_one_vote_and_breaks_nothing(browser, publish, term):
    publish("ST12")
    client = browser()
    code = code_in(send(client, terms=[term("ST12").pk]))
    fields = client.hidden_fields("/report/receipt/")
    for verdict, stored in [("agree", [True]), ("disagree", [False]), ("withdraw", [])]:
        assert code in client.post("/report/receipt/", fields | {"verdict": verdict}, follow=True).text
        assert [vote.agrees for vote in Vote.objects.all()] == stored
    assert code_in(send(client)) != code


def test_a_flood_is_refused_with_its_text_while_staff_at_that_address_still_file(browser, cast, settings):
    settings.FILINGS_AN_HOUR = 2
    responses = [send(browser()) for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert SHOWN in responses[-1].text
    assert code_in(send(browser(cast.nurse)))


def test_the_day_of_filing_is_the_hospitals(browser, units):
    half_past_midnight_in_london = datetime(2025, 6, 30, 23, 30, tzinfo=UTC)
    with mock.patch("django.utils.timezone.now", return_value=half_past_midnight_in_london):
        send(browser(), occurred_on=today())
    assert Report.objects.get().filed_on == date(2025, 7, 1)
