"""`pse import_dictionary` adds entries to the dictionary."""

from typing import Any

from narrative.dictionary import read_entries
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.operations.command import TableCommand
from pse_reporting.taxonomy.dictionary import save_entries


class Command(TableCommand):
    help = "Add a formulary, or abbreviations, to the dictionary from a CSV or Excel file."

    def handle(self, *, file: str, encoding: str, **options: Any) -> None:
        changed = save_entries(curator=OPERATOR, entries=read_entries(self.open_file(file, encoding)))
        self.catch_up()
        self.tell(f"Added or changed {changed:,} entries.")
