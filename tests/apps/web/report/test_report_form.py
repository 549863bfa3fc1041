"""Filling in the report form and sending it."""

import re
from datetime import UTC, date, datetime
from unittest import mock

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event, Report
from tests.apps.web.report.reporting import SHOWN, TEXT, code_in, send


def test_only_what_happened_is_required(browser):
    assert SHOWN in send(browser()).text
    report = Report.objects.get()
    assert report.narrative == TEXT
    assert report.identity == "anonymous"
    assert report.harm == ""
    assert report.event.harm == ""


def test_the_form_says_whom_to_phone(browser, units):
    page = browser().text("/report/")
    assert "Nobody watches this form live" in page
    assert "phone the coordinator on 4000" in page


def test_the_form_asks_only_the_reporters_axes(browser, units):
    page = browser().text("/report/")
    assert "What played a part?" in page
    assert "Who should learn" not in page


def test_the_unit_supplies_clinical_area_and_setting(browser, units, term):
    send(browser(), unit=units.alder.pk, terms=[term("ST13").pk])
    event = Event.objects.get()
    assert {(annotation.term.code, annotation.source) for annotation in event.annotations.all()} == {
        ("ST13", "reporter"),
        ("CA10", "unit"),
        ("SC01", "unit"),
    }


def test_harm_is_stored_with_its_scale_and_its_grader(browser):
    send(browser(), harm="mild")
    event = Event.objects.get()
    assert event.harm == "mild"
    assert event.harm_scale == "ahrq-1.2"
    assert event.harm_graded_by == "reporter"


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


def test_the_picker_finds_a_term_by_a_plain_form_post(browser, term):
    found = send(browser(), **{"terms-find": "wbit", "terms-do": "find"}).text
    assert term("ST41").definition.split(",")[0][:20] in found
    assert not Report.objects.exists()


def test_the_picker_adds_a_term_by_a_plain_form_post(browser, term):
    chosen = send(browser(), **{"terms-do": f"add:{term('ST12').pk}"}).text
    assert term("ST12").solutions[0] in chosen
    assert SHOWN in chosen
    assert not Report.objects.exists()


def test_the_picker_browses_by_a_plain_form_post(browser, term):
    assert "Fall from bed" in send(browser(), **{"terms-do": f"browse:{term('ST12').pk}"}).text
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


def test_a_lost_csrf_cookie_keeps_the_text(browser):
    client = browser(enforce_csrf_checks=True)
    fields = client.hidden_fields("/report/")
    client.cookies.clear()
    assert SHOWN in send(client, fields).text
    assert not Report.objects.exists()


def test_another_sites_form_gets_nothing(browser):
    client = browser(enforce_csrf_checks=True)
    assert SHOWN not in client.post("/report/", {"narrative": TEXT}, HTTP_ORIGIN="http://elsewhere.test").text
    assert not Report.objects.exists()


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
