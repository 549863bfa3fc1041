"""`pse import_crosswalks` loads crosswalks from SSSOM."""

from typing import Any

from ontology.crosswalks import read_sssom
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.operations.command import TableCommand
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.crosswalks import save_correspondences


class Command(TableCommand):
    help = "Load crosswalks from an SSSOM file."

    def handle(self, *, file: str, encoding: str, **options: Any) -> None:
        correspondences = read_sssom(self.open_file(file, encoding), catalogue().graph)
        save_correspondences(curator=OPERATOR, correspondences=correspondences)
        self.tell(f"Loaded {len(correspondences):,} mappings.")
