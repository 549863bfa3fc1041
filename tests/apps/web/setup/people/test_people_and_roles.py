"""Creating the first administrator, adding people, and giving them roles."""

import pytest

from pse_reporting.accounts.models import User
from pse_reporting.accounts.people import setup_token
from pse_reporting.events.visibility import visible_to
from tests.apps.helpers import PASSWORD
from tests.apps.pages import go_ahead

NEW_PERSON = {"name": "New", "username": "New", "is_active": "on"}


def test_the_first_administrator_needs_a_long_password(browser):
    answers = {"name": "A", "username": "a", "password": "short"}
    assert "too short" in browser().post(f"/first-administrator/{setup_token()}/", answers).text


def test_the_first_administrator_link_works_once(browser):
    link = f"/first-administrator/{setup_token()}/"
    answers = {"name": "A", "username": "a", "password": PASSWORD}
    assert "Set the time zone" in browser().post(link, answers, follow=True).text
    assert browser().post(link, {**answers, "username": "b"}).status_code == 404


@pytest.fixture
def new_manager(cast, units, browser):
    browser(cast.admin).post("/people/new/", {**NEW_PERSON, "password": PASSWORD, "manager": units.alder.pk})
    return User.objects.get(username="new")


def test_a_role_can_be_given(new_manager, file):
    event = file()
    assert list(visible_to(new_manager)) == [event]


def test_a_role_can_be_taken(new_manager, cast, file, browser):
    file()
    browser(cast.admin).post(f"/people/{new_manager.pk}/", NEW_PERSON)
    assert not visible_to(new_manager)


def test_an_empty_password_keeps_the_old_one(new_manager, cast, browser):
    browser(cast.admin).post(f"/people/{new_manager.pk}/", NEW_PERSON)
    assert User.objects.get(pk=new_manager.pk).check_password(PASSWORD)


def test_a_persons_page_never_has_their_passwords_hash(new_manager, cast, browser):
    assert new_manager.password not in browser(cast.admin).text(f"/people/{new_manager.pk}/")


def test_a_username_in_other_capitals_is_taken(new_manager, cast, browser):
    answers = {**NEW_PERSON, "username": "NEW", "password": PASSWORD}
    assert "already exists" in browser(cast.admin).post("/people/new/", answers).text


def test_the_last_administrator_stays(cast, browser):
    fields = {"name": "A", "username": "admin", "is_active": "on"}
    assert "only administrator" in browser(cast.admin).post(f"/people/{cast.admin.pk}/", fields).text
    assert cast.admin.grants.exists()


def test_a_disabled_account_loses_its_session_and_tokens(cast, browser, api):
    page = browser(cast.officer)
    program = api(cast.officer)
    person = {"name": "O", "username": "officer", "officer": "all"}
    go_ahead(browser(cast.admin), f"/people/{cast.officer.pk}/", person)
    assert page.get("/events/").status_code == 302
    assert program.get("/api/v1/events/").status_code == 401
