"""`pse serve` runs the web server."""

import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from pse_reporting.accounts.people import setup_token
from pse_reporting.matching.text.loaded_models import NO_MODEL, fetch_model_if_missing, model_problem
from pse_reporting.notices.links import Link, Page
from pse_reporting.operations.command import PseCommand
from pse_reporting.operations.installing import install
from pse_reporting.operations.serving.starting import serve

_SECONDS_TO_WAIT_FOR_THE_MODEL = 3


class Command(PseCommand):
    help = "Set up if needed, and serve."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other computers connect")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        install()
        if settings.EMBEDDING_MODEL != NO_MODEL and model_problem():
            # With no network, fetching takes a minute to give up, and reporting must not wait for that.
            fetching = threading.Thread(target=self.fetch_model, daemon=True)
            fetching.start()
            fetching.join(_SECONDS_TO_WAIT_FOR_THE_MODEL)
        serve(host, port, self.announce)

    def fetch_model(self) -> None:
        fetch_model_if_missing()
        self.tell_of_model_problem()

    def announce(self, address: str) -> None:
        self.stdout.write(f"PSE Reporting is at {address}/ with its files in {settings.DATA_DIR}")
        token = setup_token()
        if token:
            link = address + Link(Page.FIRST_ADMINISTRATOR, token).path()
            self.stdout.write(f"Create the administrator with this one-time link: {link}")
        self.stdout.flush()
