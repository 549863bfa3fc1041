"""`pse export_taxonomy` writes the published terms."""

from argparse import ArgumentParser
from typing import Any

from ontology.formats import FORMATS, dump_taxonomy
from pse_reporting.exchange.imports.discarding import discard_abandoned_imports
from pse_reporting.operations.command import PseCommand
from pse_reporting.taxonomy.catalogue import catalogue


class Command(PseCommand):
    help = "Write the taxonomy to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=FORMATS, default="csv")

    def handle(self, *, format: str, **options: Any) -> None:
        discard_abandoned_imports(wait=True)
        dump_taxonomy(self.stdout, catalogue().graph, format)
