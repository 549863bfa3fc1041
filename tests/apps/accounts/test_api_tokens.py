"""What an API token allows, and for how long."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from pse_reporting.accounts.directory import admit, save_group_roles
from pse_reporting.accounts.models import GroupRole, Role, Token, User
from pse_reporting.accounts.tokens import issue_token


def reads_events(api, secret):
    return api().get("/api/v1/events/", HTTP_AUTHORIZATION=f"Bearer {secret}").status_code == 200


def test_a_token_is_hashed_scoped_and_expires(cast, api):
    secret = issue_token(user=cast.officer, name="dashboard")
    headers = {"HTTP_AUTHORIZATION": f"Bearer {secret}"}
    assert secret not in str(list(Token.objects.values()))
    assert reads_events(api, secret)
    assert api().post("/api/v1/similar/", {"narrative": "fall"}, **headers).status_code == 200
    assert api().post("/api/v1/weights/freeze/", **headers).status_code == 403
    Token.objects.update(expires_at=timezone.now())
    assert not reads_events(api, secret)
    with pytest.raises(ValidationError):
        issue_token(user=cast.officer, name="for ever", days=366)


def test_a_role_does_not_outlive_its_group_through_a_token_or_a_removed_rule(cast, api):
    save_group_roles(administrator=cast.admin, group="Safety", roles=[GroupRole(role=Role.OFFICER)])
    user = admit(claims={"sub": "7", "preferred_username": "Admin", "groups": ["SAFETY"]})
    assert (user.username, [grant.role for grant in user.grants.all()]) == ("admin-2", [Role.OFFICER])
    secret, same = issue_token(user=user, name="script"), User.objects.filter(pk=user.pk)
    same.update(last_login=timezone.now() - timedelta(hours=13))
    assert not reads_events(api, secret)
    same.update(last_login=timezone.now())
    assert reads_events(api, secret)
    save_group_roles(administrator=cast.admin, group="safety", roles=[], confirmed=True)
    assert not reads_events(api, secret)
