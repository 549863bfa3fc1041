from argparse import ArgumentParser
from typing import Any

from ontology import write_taxonomy
from pse_reporting.operations.command import PseCommand
from pse_reporting.taxonomy.queries import catalogue


class Command(PseCommand):
    help = "Write the taxonomy to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=["csv"], default="csv")

    def handle(self, **options: Any) -> None:
        write_taxonomy(self.stdout, catalogue().graph)
