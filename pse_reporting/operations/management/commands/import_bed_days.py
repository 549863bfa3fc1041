"""`pse import_bed_days` loads the bed-days that rates are counted against."""

from typing import Any

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.exchange.lists.bed_days import import_bed_days
from pse_reporting.operations.command import TableCommand


class Command(TableCommand):
    help = "Load bed-days by unit and month from a CSV or Excel file."

    def handle(self, *, file: str, encoding: str, **options: Any) -> None:
        saved = import_bed_days(actor=OPERATOR, data=self.open_file(file, encoding))
        self.tell(f"Saved {saved:,} entries.")
