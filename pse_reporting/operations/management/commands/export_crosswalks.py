"""`pse export_crosswalks` writes the crosswalks as SSSOM."""

from typing import Any

from ontology.crosswalks import write_sssom
from pse_reporting.operations.command import PseCommand
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.crosswalks import all_correspondences


class Command(PseCommand):
    help = "Write the crosswalks to standard output, as SSSOM."

    def handle(self, **options: Any) -> None:
        write_sssom(self.stdout, all_correspondences(), catalogue().graph)
