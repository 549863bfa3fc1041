"""What an API token allows, and for how long."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from pse_reporting.accounts.directory import admit, save_group_roles
from pse_reporting.accounts.models import GroupRole, Role, Token, User
from pse_reporting.accounts.tokens import issue_token, revoke_token


def reads_events(api, secret):
    return api().get("/api/v1/events/", HTTP_AUTHORIZATION=f"Bearer {secret}").status_code == 200


@pytest.fixture
def secret(cast):
    return issue_token(user=cast.officer, name="dashboard")


def test_a_tokens_secret_is_not_stored(secret):
    assert secret not in str(list(Token.objects.values()))


def test_a_reading_token_reads_and_searches_but_changes_nothing(api, secret):
    headers = {"HTTP_AUTHORIZATION": f"Bearer {secret}"}
    assert reads_events(api, secret)
    assert api().post("/api/v1/similar/", {"narrative": "fall"}, **headers).status_code == 200
    assert api().post("/api/v1/weights/freeze/", **headers).status_code == 403


def test_a_token_expires(api, secret):
    Token.objects.update(expires_at=timezone.now())
    assert not reads_events(api, secret)


def test_a_token_cannot_last_over_a_year(cast):
    with pytest.raises(ValidationError):
        issue_token(user=cast.officer, name="for ever", days=366)


def test_only_an_administrator_can_have_a_token_for_metrics(cast):
    with pytest.raises(PermissionDenied):
        issue_token(user=cast.officer, name="graphs", scope=Token.Scope.METRICS)


def test_only_its_owner_can_revoke_a_token(cast, secret):
    with pytest.raises(PermissionDenied):
        revoke_token(user=cast.admin, token=Token.objects.get())


@pytest.fixture
def member(cast):
    """Someone whom a directory group makes an officer, and who has just signed in."""
    save_group_roles(administrator=cast.admin, group="Safety", roles=[GroupRole(role=Role.OFFICER)])
    user = admit(claims={"sub": "7", "preferred_username": "Admin", "groups": ["SAFETY"]})
    User.objects.filter(pk=user.pk).update(last_login=timezone.now())
    return user


def test_a_directory_account_has_its_groups_role_and_takes_no_local_name(member):
    assert member.username == "admin-2"
    assert [grant.role for grant in member.grants.all()] == [Role.OFFICER]


def test_a_directory_accounts_token_lasts_no_longer_than_a_session(api, member):
    secret = issue_token(user=member, name="script")
    assert reads_events(api, secret)
    User.objects.filter(pk=member.pk).update(last_login=timezone.now() - timedelta(hours=13))
    assert not reads_events(api, secret)


def test_a_token_loses_a_role_that_its_group_loses(cast, api, member):
    secret = issue_token(user=member, name="script")
    save_group_roles(administrator=cast.admin, group="safety", roles=[], confirmed=True)
    assert not reads_events(api, secret)
