"""A user's own password and tokens."""

import pytest

from pse_reporting.accounts.models import Token
from tests.apps.helpers import PASSWORD
from tests.apps.pages import form_with, press


@pytest.fixture
def nurse(browser, cast):
    return browser(cast.nurse)


def test_a_new_password_needs_the_current_one(nurse, cast):
    answers = {"old_password": "a guess", "new_password": "another long phrase"}
    refused = press(nurse, "Change password", nurse.get("/account/"), **answers)
    assert "This is not your current password." in refused.text
    cast.nurse.refresh_from_db()
    assert cast.nurse.check_password(PASSWORD)


@pytest.mark.parametrize(
    ("role", "scopes"), [("nurse", ["read", "write"]), ("admin", ["read", "write", "metrics"])]
)
def test_only_an_administrator_is_offered_a_token_for_metrics(browser, cast, role, scopes):
    form = form_with("Make a token", browser(getattr(cast, role)).get("/account/"))
    assert [button["value"] for button in form.element.select("[name=scope]")] == scopes


def test_a_token_can_be_revoked(nurse):
    press(nurse, "Make a token", nurse.get("/account/"), name="Script")
    press(nurse, "Revoke Script", nurse.get("/account/"))
    assert not Token.objects.exists()
