"""`pse serve` runs the web server."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from pse_reporting.accounts.people import setup_token
from pse_reporting.notices.links import Link, Page
from pse_reporting.operations.command import PseCommand
from pse_reporting.operations.installing import install
from pse_reporting.operations.serving import serve


class Command(PseCommand):
    help = "Set up if needed, and serve."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other computers connect")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        install()
        serve(host, port, self.announce)

    def announce(self, address: str) -> None:
        self.stdout.write(f"PSE Reporting is at {address}/ with its files in {settings.DATA_DIR}")
        token = setup_token()
        if token:
            link = address + Link(Page.FIRST_ADMINISTRATOR, token).path()
            self.stdout.write(f"Create the administrator with this one-time link: {link}")
        self.stdout.flush()
