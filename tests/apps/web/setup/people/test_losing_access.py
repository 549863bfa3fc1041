"""Taking away a sign-in or a role."""

import pytest
from django.utils.crypto import salted_hmac

from pse_reporting.accounts.directory import admit, save_group_roles
from pse_reporting.accounts.models import Grant, GroupRole, Role, Site, User
from tests.apps.pages import press


@pytest.fixture
def admin(browser, cast):
    return browser(cast.admin)


@pytest.fixture
def edit(admin):
    return lambda person, **answers: press(admin, "Save", admin.get(f"/people/{person.pk}/"), **answers)


def is_signed_in(client):
    return client.get("/account/").status_code == 200


@pytest.mark.parametrize("change", [{"officer": []}, {"is_active": []}])
def test_a_sites_last_officer_goes_only_after_a_warning(admin, edit, cast, change):
    asked = edit(cast.officer, **change)
    assert "no safety officer for North" in asked.text
    assert cast.officer in User.objects.with_role(Role.OFFICER)
    press(admin, "Save", asked)
    assert cast.officer not in User.objects.with_role(Role.OFFICER)


def test_the_installations_last_officer_goes_only_after_a_warning(edit, cast):
    cast.south_officer.grants.all().delete()
    assert "no safety officer at all" in edit(cast.officer, is_active=[]).text


def test_an_officer_whose_site_has_another_goes_without_a_warning(edit, cast):
    Grant.objects.create(user=cast.nurse, role=Role.OFFICER)
    assert edit(cast.officer, officer=[]).status_code == 302


def test_a_group_loses_a_sites_last_officer_only_after_a_warning(admin, cast):
    east = Site.objects.create(name="East")
    save_group_roles(
        administrator=cast.admin, group="Safety", roles=[GroupRole(role=Role.OFFICER, site=east)]
    )
    member = admit(claims={"sub": "1", "groups": ["Safety"]})
    asked = press(admin, "Save", admin.get("/people/group/?q=Safety"), officer=[])
    assert "no safety officer for East" in asked.text
    assert member.grants.exists()
    press(admin, "Save", asked)
    assert not member.grants.exists()


def test_removing_a_site_asks_before_it_takes_an_officers_role(admin, cast):
    east = Site.objects.create(name="East")
    Grant.objects.create(user=cast.nurse, role=Role.OFFICER, site=east)
    asked = press(admin, "Remove East", admin.get("/units/"))
    assert "role from Nurse Person" in asked.text
    press(admin, "Remove East", asked)
    assert not Site.objects.filter(name="East").exists()


def test_reticking_can_sign_in_revives_no_session(edit, browser, cast):
    old_session = browser(cast.nurse)
    edit(cast.nurse, is_active=[])
    edit(cast.nurse, is_active="on")
    assert not is_signed_in(old_session)


def test_an_account_switched_off_by_an_earlier_release_revives_no_session(edit, browser, cast):
    old_session = browser(cast.nurse)
    User.objects.filter(pk=cast.nurse.pk).update(is_active=False)
    edit(cast.nurse, is_active="on")
    assert not is_signed_in(old_session)


def test_resetting_access_ends_the_sessions_of_someone_with_no_second_step(edit, browser, cast):
    old_session = browser(cast.nurse)
    edit(cast.nurse, reset="on")
    assert not is_signed_in(old_session)


def test_a_session_from_the_first_release_survives_an_ordinary_edit(edit, browser, cast):
    client = browser(cast.nurse)
    session = client.session
    session["_auth_user_hash"] = salted_hmac(
        "session", f"{cast.nurse.password} ", algorithm="sha256"
    ).hexdigest()
    session.save()
    edit(cast.nurse, email="nurse@example.org")
    assert is_signed_in(client)
