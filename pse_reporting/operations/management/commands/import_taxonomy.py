"""`pse import_taxonomy` loads and publishes terms."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ontology.formats import parse_taxonomy
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.operations.command import TableCommand
from pse_reporting.taxonomy.publishing import revise_taxonomy


class Command(TableCommand):
    help = (
        "Load and publish terms from CSV, Excel, OBO, OWL, OBO Graphs JSON or SKOS. Terms left out are kept."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--axis", help="the name of the file's one axis, or the only one to load")

    def handle(self, *, file: str, encoding: str, axis: str | None, **options: Any) -> None:
        data = self.open_file(file, encoding)
        name = Path(file).name
        revised = revise_taxonomy(
            curator=OPERATOR,
            revise=parse_taxonomy(data, axis, name),
            note=f"Loaded {name}",
        )
        self.catch_up()
        self.tell(f"Added {revised.added:,} terms and changed {revised.changed:,}.")
