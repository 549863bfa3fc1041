from argparse import ArgumentParser
from typing import Any

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.exchange.dates import DateOrder
from pse_reporting.exchange.importing import import_reports
from pse_reporting.exchange.report_csv import read_reports
from pse_reporting.matching.index import current_index
from pse_reporting.matching.upkeep import update_matrices
from pse_reporting.operations.command import PseCommand, read_file
from pse_reporting.taxonomy.queries import catalogue


class Command(PseCommand):
    help = "Load past reports from a CSV file, all or nothing. Returns once they can be searched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument(
            "--date-order", type=DateOrder, choices=list(DateOrder), help="for dates such as 03/04/2025"
        )

    def handle(self, *, file: str, date_order: DateOrder | None, **options: Any) -> None:
        found = read_reports(read_file(file), catalogue().graph, date_order)
        self.tell(f"Checked {len(found.reports):,} rows.")
        imported = import_reports(
            operator=OPERATOR,
            reports=found.reports,
            progress=lambda done, total: self.tell(f"Written {done:,} of {total:,}."),
        )
        self.catch_up()
        current_index()
        update_matrices()
        self.tell(f"Added {imported.added:,} reports.")
        if imported.already_here:
            self.tell(f"{imported.already_here:,} were here already, and stay as they are.")
        if imported.new_units:
            self.tell(f"Created {imported.new_units:,} units.")
        if found.other_columns:
            self.tell(f"Kept as plain text, being neither fields nor axes: {', '.join(found.other_columns)}.")
