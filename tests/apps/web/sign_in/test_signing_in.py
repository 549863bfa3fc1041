import re
import time

import pyotp

from pse_reporting.accounts.models import User
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.events.models import Note
from tests.apps.helpers import PASSWORD


def enrolled(client):
    secret = re.search(r'totp-key">(\w+)', client.text("/account/two-step/"))[1]
    assert "wrong or used" in client.post("/account/two-step/", {"secret": secret, "code": "1"}).text
    client.post("/account/two-step/", {"secret": secret, "code": pyotp.TOTP(secret).now()})
    return pyotp.TOTP(secret)


def signs_in(client, username, password=PASSWORD, code=""):
    return (
        client.post("/sign-in/", {"username": username, "password": password, "code": code}).status_code
        == 302
    )


def reads_events(api, secret):
    return api().get("/api/v1/events/", HTTP_AUTHORIZATION=f"Bearer {secret}").status_code == 200


def test_an_officer_reads_nothing_without_a_second_step_and_no_code_works_twice(cast, browser, api, settings):
    settings.REQUIRE_TOTP = True
    client, token = browser(cast.officer), issue_token(user=cast.officer, name="early")
    assert client.get("/events/").url == "/account/two-step/"
    assert not reads_events(api, token)
    assert browser(cast.manager).get("/events/").status_code == 200
    app = enrolled(client)
    assert client.get("/events/").status_code == 200
    following = app.at(int(time.time()) + 30)
    assert not signs_in(browser(), "officer")
    assert signs_in(browser(), "officer", code=f"{following[:3]} {following[3:]}")
    assert not signs_in(browser(), "officer", code=following)


def test_a_reset_ends_the_second_step_the_sessions_and_the_tokens(cast, browser, api):
    client, token = browser(cast.nurse), issue_token(user=cast.nurse, name="mine")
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


def test_an_idle_session_ends_and_the_text_is_kept(cast, browser, file):
    client, path = browser(), f"/events/{file().pk}/note/"
    signs_in(client, "officer")
    session = client.session
    session["active"] -= 14 * 60
    session.save()
    assert "Reporting as" in client.text("/report/")
    assert client.get("/session/").json()["seconds"] < 61  # the form is no activity, and so leaves no trace
    session["active"] -= 2 * 60
    session.save()
    assert "A long thought" in client.post(path, {"text": "A long thought"}).text
    client.post(path, {"text": "A long thought", "resume-username": "officer", "resume-password": PASSWORD})
    assert Note.objects.get().text == "A long thought"
