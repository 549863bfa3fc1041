"""A report is never filed less hidden than its form said."""

import pytest

from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Report
from tests.apps.helpers import PASSWORD
from tests.apps.web.report.test_report_form import SHOWN, send

SIGN_IN_BOX = {"sign-in-username": "manager", "sign-in-password": PASSWORD}


@pytest.mark.parametrize("identity", ["", "anonymous"])
def test_an_anonymous_report_ignores_a_filled_sign_in_box(browser, cast, identity):
    client = browser()
    entries = Entry.objects.count()
    send(client, identity=identity, **SIGN_IN_BOX)
    assert Report.objects.get().identity == "anonymous"
    assert not client.session.keys()
    assert Entry.objects.count() == entries


def test_a_typed_name_with_a_filled_sign_in_box_is_confidential(browser, cast):
    send(browser(), name="Mo", **SIGN_IN_BOX)
    assert Report.objects.get().identity == "confidential"


def test_signing_in_from_another_tab_does_not_name_a_report_with_no_choice(browser, cast):
    client = browser()
    fields = client.hidden_fields("/report/")
    client.force_login(cast.nurse)
    send(client, fields)
    assert Report.objects.get().identity == "anonymous"


def test_a_form_redrawn_after_a_sign_in_elsewhere_shows_anonymous_as_chosen(browser, cast):
    client = browser(enforce_csrf_checks=True)
    fields = client.hidden_fields("/report/")
    client.force_login(cast.nurse)
    del client.cookies["csrftoken"]
    assert send(client, fields).context["form"]["identity"].value() == "anonymous"


def test_clearing_the_form_works_after_a_sign_in_from_another_tab(browser, cast):
    client = browser(enforce_csrf_checks=True)
    fields = client.hidden_fields("/report/")
    client.post("/sign-in/", fields | {"username": "nurse", "password": PASSWORD})
    assert client.get("/my-reports/").status_code == 200
    assert SHOWN not in send(client, fields, step="finish").text
    assert client.get("/my-reports/").status_code == 302


def test_another_site_cannot_sign_anyone_out(browser, cast):
    client = browser(cast.nurse, enforce_csrf_checks=True)
    client.post("/sign-out/", HTTP_ORIGIN="http://elsewhere.test")
    assert client.get("/my-reports/").status_code == 200


def test_refused_forms_count_towards_the_hours_limit(browser, settings):
    settings.FILINGS_AN_HOUR = 2
    statuses = [send(browser(), occurred_on="soon").status_code for _ in range(3)]
    assert statuses == [200, 200, 429]
