"""`pse import_library` loads another organisation's cases or lessons."""

from argparse import ArgumentParser
from functools import partial
from typing import Any

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.libraries.loading import load_library
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.matching.libraries.keeping import library_named
from pse_reporting.matching.models import Library
from pse_reporting.operations.command import TableCommand
from pse_reporting.operations.named_mappings import add_mapping_option, mapping_in_file, saved_mapping


class Command(TableCommand):
    help = "Load outside cases or shared lessons as a library, or update one. They never become events."

    if_stopped = "Stopped. Nothing was changed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", required=True, help="a library that has this name is updated")
        parser.add_argument("--source", help="who collected the cases")
        parser.add_argument("--terms-of-use", help="what the source allows and asks for")
        parser.add_argument("--narrative", default="", help="the column that says what happened")
        add_mapping_option(parser)

    def handle(
        self,
        *,
        file: str,
        encoding: str,
        name: str,
        source: str | None,
        terms_of_use: str | None,
        narrative: str,
        mapping: str | None,
        **_: Any,
    ) -> None:
        library = library_named(name) or Library(name=name)
        library.source = source or library.source
        library.terms_of_use = terms_of_use or library.terms_of_use
        loaded = load_library(
            officer=OPERATOR,
            library=library,
            file=self.open_file(file, encoding),
            mapping_for=partial(_named_mapping, mapping) if mapping else None,
            narrative_heading=narrative,
        )
        self.if_stopped = f"Stopped. {loaded} The server will finish reading them."
        self.catch_up()
        self.catch_up_on_libraries()
        self.tell(str(loaded))
        for remark in loaded.remarks:
            self.tell(remark)
        if not library.source:
            self.tell("Give --source, which is shown with its cases.")
        if not library.terms_of_use:
            self.tell("Give --terms-of-use, which are shown with its cases.")


def _named_mapping(name: str, sheet: Sheet) -> Mapping:
    mapping = saved_mapping(name) or mapping_in_file(name)
    return mapping.fitted_to(sheet.headings)
