"""People for tests through real processes, made without walking through Set-up."""

from benchmarks.harness.server import PASSWORD

_ADD_PERSON = """
from pse_reporting.accounts.actions import save_user
from pse_reporting.accounts.models import Grant, User
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.accounts.tokens import issue_token

for username, role in {roles!r}.items():
    user = User(username=username, name=username.title(), email=username + "@example.org")
    save_user(administrator=OPERATOR, user=user, grants=[Grant(role=role)], password={password!r})
    print(issue_token(user=user, name="tests", scope="write"))
"""


def run_in(installation, script):
    return installation.pse("shell", "--no-imports", "-c", script).stdout


def set_up_with(installation, **roles):
    """Returns each person's API token, by username. Their addresses are at example.org."""
    installation.env["PSE_REQUIRE_TOTP"] = "0"
    installation.pse("init", "--empty")
    tokens = run_in(installation, _ADD_PERSON.format(roles=roles, password=PASSWORD)).split()
    return dict(zip(roles, tokens, strict=True))
