"""`pse import_dictionary` adds entries to the dictionary."""

from argparse import ArgumentParser
from typing import Any

from narrative.dictionary import read_entries
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.operations.command import PseCommand, read_file
from pse_reporting.taxonomy.dictionary import save_entries


class Command(PseCommand):
    help = "Add a formulary, or abbreviations, to the dictionary from a CSV file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *, file: str, **options: Any) -> None:
        changed = save_entries(curator=OPERATOR, entries=read_entries(read_file(file)))
        self.catch_up()
        self.tell(f"Added or changed {changed:,} entries.")
