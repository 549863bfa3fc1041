"""`pse demo` builds the fictional hospital if it is not there, and serves it."""

from argparse import ArgumentParser
from contextlib import closing
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError

from pse_reporting.accounts.models import User
from pse_reporting.demo.building import build_demo
from pse_reporting.demo.people import PASSWORD, PEOPLE
from pse_reporting.matching.text.loaded_models import fetch_model_if_missing
from pse_reporting.operations.command import PseCommand
from pse_reporting.operations.installing import install
from pse_reporting.operations.progress_bar import ProgressBar
from pse_reporting.operations.serving.starting import serve


class Command(PseCommand):
    help = "Serve a fictional hospital from a data folder of its own."
    needs_database = False
    if_stopped = "Stopped. The demo will be built from the start next time."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--reset", action="store_true", help="start again, with dates up to today")

    def handle(self, *, port: int, reset: bool, **options: Any) -> None:
        if not settings.DEMO:
            raise CommandError("Run this as `pse demo`, which keeps it away from real data.")
        install()
        if reset:
            call_command("flush", interactive=False, verbosity=0)
            install()
        fetch_model_if_missing()
        if not User.objects.exists():
            self.tell("Building the demo hospital…")
            with closing(ProgressBar(self.stderr)) as bar:
                build_demo(partial(bar.draw, is_a_new_stage=True))
        serve("127.0.0.1", port, self.announce)

    def announce(self, address: str) -> None:
        self.stdout.write(f"The demo hospital is at {address}/. Its reports are fictional and model-written.")
        self.stdout.write(f"Sign in with the password “{PASSWORD}” as:")
        for username, person in PEOPLE.items():
            self.stdout.write(f"  {username:<12} {person.description}")
        self.stdout.flush()
