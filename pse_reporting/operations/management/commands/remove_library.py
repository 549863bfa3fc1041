"""`pse remove_library` removes a library and its cases."""

from argparse import ArgumentParser
from typing import Any

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.matching.libraries.keeping import remove_library
from pse_reporting.operations.command import PseCommand, named_library


class Command(PseCommand):
    help = "Remove a library and its cases. Lessons that were adopted from it stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **_: Any) -> None:
        library = named_library(name)
        remove_library(officer=OPERATOR, library=library, confirmed=True)
        self.tell(f"Removed “{library}”.")
