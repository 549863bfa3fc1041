"""`pse rescue` gives someone an administrator's account when nobody can sign in."""

from argparse import ArgumentParser
from typing import Any

from pse_reporting.accounts.people import rescue_administrator
from pse_reporting.operations.command import PseCommand


class Command(PseCommand):
    help = "Make a new or existing local account an administrator, with a new password and no second step."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        password = rescue_administrator(username=username)
        self.tell(f"{username} is an administrator. Sign in with this password, then change it:")
        self.stdout.write(password)
