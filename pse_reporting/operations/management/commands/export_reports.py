"""`pse export_reports` writes every report as CSV."""

from typing import Any

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.visibility import visible_to
from pse_reporting.exchange.exports.exporting import reports_as_csv
from pse_reporting.operations.command import PseCommand


class Command(PseCommand):
    help = "Write all reports to standard output, as the CSV that import_reports reads."

    def handle(self, **options: Any) -> None:
        for piece in reports_as_csv(OPERATOR, visible_to(OPERATOR, uncounted=True)):
            self.stdout.write(piece)
