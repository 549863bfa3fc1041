from pse_reporting.accounts.models import User
from pse_reporting.accounts.people import setup_token
from pse_reporting.events.visibility import visible_to
from tests.apps.helpers import PASSWORD
from tests.apps.pages import go_ahead


def test_the_first_administrator_link_works_once(browser):
    link, person = f"/first-administrator/{setup_token()}/", {"name": "A", "username": "a"}
    assert "too short" in browser().post(link, person | {"password": "short"}).text
    assert "Set the time zone" in browser().post(link, person | {"password": PASSWORD}, follow=True).text
    assert browser().post(link, person | {"username": "b", "password": PASSWORD}).status_code == 404


def test_roles_can_be_given_and_taken(cast, units, file, browser):
    event, admin = file(), browser(cast.admin)
    person = {"name": "New", "username": "New", "is_active": "on"}
    admin.post("/people/new/", person | {"password": PASSWORD, "manager": units.alder.pk})
    user = User.objects.get(username="new")
    assert list(visible_to(user)) == [event]
    admin.post(f"/people/{user.pk}/", person)
    assert not visible_to(user)
    assert User.objects.get(pk=user.pk).check_password(PASSWORD)
    assert (
        "already exists"
        in admin.post("/people/new/", person | {"username": "NEW", "password": PASSWORD}).text
    )


def test_the_last_administrator_stays(cast, browser):
    fields = {"name": "A", "username": "admin", "is_active": "on"}
    assert "only administrator" in browser(cast.admin).post(f"/people/{cast.admin.pk}/", fields).text
    assert cast.admin.grants.exists()


def test_a_disabled_account_loses_its_session_and_tokens(cast, browser, api):
    page, program = browser(cast.officer), api(cast.officer)
    person = {"name": "O", "username": "officer", "officer": "all"}
    go_ahead(browser(cast.admin), f"/people/{cast.officer.pk}/", person)
    assert page.get("/events/").status_code == 302
    assert program.get("/api/v1/events/").status_code == 401
