"""`pse init` creates or upgrades the database."""

from argparse import ArgumentParser
from typing import Any

from pse_reporting.matching.text.loaded_models import fetch_model_if_missing
from pse_reporting.operations.command import PseCommand
from pse_reporting.operations.installing import install
from pse_reporting.taxonomy.models import Term


class Command(PseCommand):
    help = "Create or upgrade the database, and load the starter taxonomy if there is none."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--empty", action="store_true", help="load no taxonomy")

    def handle(self, *, empty: bool, **options: Any) -> None:
        install(starter=not empty)
        fetch_model_if_missing()
        self.catch_up()
        self.tell(f"The database is ready, with {Term.objects.count():,} terms.")
