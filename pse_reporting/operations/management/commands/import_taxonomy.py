from argparse import ArgumentParser
from typing import Any

from ontology import read_taxonomy
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.operations.command import PseCommand, read_file
from pse_reporting.taxonomy.actions import revise_taxonomy


class Command(PseCommand):
    help = "Load and publish terms from a CSV file. Terms that the file leaves out are kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--axis", help="the axis of a file with no axis column, or the only one to load")

    def handle(self, *, file: str, axis: str | None, **options: Any) -> None:
        data = read_file(file)
        revised = revise_taxonomy(curator=OPERATOR, revise=lambda stored: read_taxonomy(data, stored, axis))
        self.catch_up()
        self.tell(f"Added {revised.added:,} terms and changed {revised.changed:,}.")
