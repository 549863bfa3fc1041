"""Simulated officers."""

from pse_reporting.accounts.models import Grant, Role, User
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR


def add_voters(count: int) -> list[User]:
    voters = [User(username=f"voter{number}", name=f"Voter {number}") for number in range(count)]
    for voter in voters:
        save_user(administrator=OPERATOR, user=voter, grants=[Grant(role=Role.OFFICER)])
    return voters
