"""Signing in with a local account: the second step, resets and time-outs."""

import re
import time

import pyotp
import pytest

from pse_reporting.accounts.models import User
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Note
from tests.apps.helpers import PASSWORD


def enrolled(client):
    secret = re.search(r'totp-key">(\w+)', client.text("/account/two-step/"))[1]
    assert "wrong or used" in client.post("/account/two-step/", {"secret": secret, "code": "1"}).text
    client.post("/account/two-step/", {"secret": secret, "code": pyotp.TOTP(secret).now()})
    return pyotp.TOTP(secret)


def signs_in(client, username, password=PASSWORD, code=""):
    response = client.post("/sign-in/", {"username": username, "password": password, "code": code})
    return response.status_code == 302


def leave_idle(client, minutes):
    session = client.session
    session["active"] -= minutes * 60
    session.save()


def test_an_officer_reads_nothing_until_they_have_a_second_step(cast, browser, settings):
    settings.REQUIRE_TOTP = True
    client = browser(cast.officer)
    assert client.get("/events/").url == "/account/two-step/"
    enrolled(client)
    assert client.get("/events/").status_code == 200


def test_a_token_is_no_way_round_the_second_step(cast, api, settings):
    settings.REQUIRE_TOTP = True
    assert api(cast.officer).get("/api/v1/events/").status_code == 401


def test_a_manager_needs_no_second_step(cast, browser, settings):
    settings.REQUIRE_TOTP = True
    assert browser(cast.manager).get("/events/").status_code == 200


def test_a_password_alone_is_not_enough_after_enrolling(cast, browser):
    enrolled(browser(cast.officer))
    assert not signs_in(browser(), "officer")


def test_a_code_works_once(cast, browser):
    app = enrolled(browser(cast.officer))
    following = app.at(int(time.time()) + 30)
    assert signs_in(browser(), "officer", code=f"{following[:3]} {following[3:]}")
    assert not signs_in(browser(), "officer", code=following)


@pytest.mark.parametrize(("username", "is_on_record"), [("officer", True), ("nurse", False)])
def test_a_failed_sign_in_is_on_record_only_for_someone_with_a_role(cast, browser, username, is_on_record):
    signs_in(browser(), username, "wrong")
    assert Entry.objects.filter(verb="user.sign_in_failed").exists() == is_on_record


def test_a_reset_ends_the_second_step_the_sessions_and_the_tokens(cast, browser, api):
    client = browser(cast.nurse)
    token = issue_token(user=cast.nurse, name="mine")
    enrolled(client)
    form = {
        "name": "N",
        "username": "nurse",
        "is_active": "on",
        "reset": "on",
        "password": "another passphrase",
    }
    browser(cast.admin).post(f"/people/{cast.nurse.pk}/", form)
    assert "sign-in" in client.get("/account/").url
    assert api().get("/api/v1/notices/", HTTP_AUTHORIZATION=f"Bearer {token}").status_code == 401
    assert signs_in(browser(), "nurse", "another passphrase")


def test_a_command_rescues_the_last_administrator(cast, browser, pse):
    User.objects.filter(username="admin").update(is_active=False, totp_secret=pyotp.random_base32())
    client = browser()
    assert signs_in(client, "admin", pse("rescue", None, "Admin").strip())
    assert client.get("/people/").status_code == 200


def test_the_report_form_does_not_keep_a_session_alive(cast, browser):
    client = browser()
    signs_in(client, "officer")
    leave_idle(client, 14)
    assert "Reporting as" in client.text("/report/")
    assert client.get("/session/").json()["seconds"] < 61


def test_an_idle_session_ends_and_the_text_is_kept(cast, browser, file):
    client = browser()
    path = f"/events/{file().pk}/note/"
    signs_in(client, "officer")
    leave_idle(client, 16)
    assert "A long thought" in client.post(path, {"text": "A long thought"}).text
    client.post(path, {"text": "A long thought", "resume-username": "officer", "resume-password": PASSWORD})
    assert Note.objects.get().text == "A long thought"
