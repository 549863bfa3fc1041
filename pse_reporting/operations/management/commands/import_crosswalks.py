"""`pse import_crosswalks` loads crosswalks from SSSOM."""

from argparse import ArgumentParser
from typing import Any

from ontology.crosswalks import read_sssom
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.operations.command import PseCommand, read_file
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.crosswalks import save_correspondences


class Command(PseCommand):
    help = "Load crosswalks from an SSSOM file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *, file: str, **options: Any) -> None:
        correspondences = read_sssom(read_file(file), catalogue().graph)
        save_correspondences(curator=OPERATOR, correspondences=correspondences)
        self.tell(f"Loaded {len(correspondences):,} mappings.")
