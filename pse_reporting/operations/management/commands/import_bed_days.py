"""`pse import_bed_days` loads the bed-days that rates are counted against."""

from argparse import ArgumentParser
from typing import Any

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.exchange.lists.bed_days import import_bed_days
from pse_reporting.operations.command import PseCommand, read_file


class Command(PseCommand):
    help = "Load bed-days by unit and month from a CSV or Excel file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *, file: str, **options: Any) -> None:
        saved = import_bed_days(actor=OPERATOR, data=read_file(file))
        self.tell(f"Saved {saved:,} entries.")
