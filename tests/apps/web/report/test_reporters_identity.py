"""A report is never filed less hidden than its form said."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Event, Report, Reporter
from tests.apps.helpers import PASSWORD
from tests.apps.web.report.reporting import SHOWN, send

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
