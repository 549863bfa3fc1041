"""Nothing that is left behind shows who reported, or what."""

import re
from datetime import datetime

from pse_reporting.events.models import Report
from pse_reporting.matching.models import Vote
from tests.apps.web.report.reporting import SHOWN, rows_by_model, send


def rows_added_since(before):
    added = []
    for model, rows in rows_by_model().items():
        added += [row for row in rows if row not in before[model]]
    return added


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
    new = rows_added_since(before)
    assert Vote.objects.get().lesson == lesson
    for row in new:
        assert not any(isinstance(value, datetime) for value in row.values())
        assert not any(row.get(f"{who}_id") for who in ("user", "voter", "actor", "added_by"))
    assert not re.search(r"192\.0\.2|Typed Name|Nurse", str(new) + caplog.text)
    assert SHOWN not in client.text("/my-reports/")
