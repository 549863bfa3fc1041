"""`pse export_questions` writes the sets of questions as FHIR."""

from argparse import ArgumentParser
from typing import Any

from pse_reporting.exchange.question_files.saving import question_sets_as_fhir
from pse_reporting.operations.command import PseCommand


class Command(PseCommand):
    help = "Write the sets of questions to standard output, as a Bundle of FHIR R4 Questionnaires."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--set", dest="key", default="", help="write only the set with this key")

    def handle(self, *, key: str, **options: Any) -> None:
        self.stdout.write(question_sets_as_fhir(key))
