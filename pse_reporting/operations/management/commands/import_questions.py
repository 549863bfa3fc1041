"""`pse import_questions` loads sets of questions from FHIR."""

from argparse import ArgumentParser
from typing import Any

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.exchange.question_files.loading import load_question_sets
from pse_reporting.operations.command import PseCommand, read_file


class Command(PseCommand):
    help = "Load sets of questions from a FHIR R4 Questionnaire, or a Bundle of them, in JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")

    def handle(self, *, file: str, **options: Any) -> None:
        for outcome in load_question_sets(curator=OPERATOR, data=read_file(file)):
            self.tell(str(outcome))
            for remark in outcome.remarks:
                self.tell(f"  {remark}")
