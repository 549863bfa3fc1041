"""`pse import_reports` loads past reports."""

from argparse import ArgumentParser
from contextlib import closing
from typing import Any

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.column_mapping.past_reports import PastReports
from pse_reporting.exchange.column_mapping.proposals import propose_mapping, refuse_near_misses
from pse_reporting.exchange.column_mapping.saved_mappings import (
    forget_blanks_for_serious_harm,
    remembered_mapping,
)
from pse_reporting.exchange.imports.importing import check_reports, import_reports
from pse_reporting.exchange.imports.progress import STAGES_OF_A_CHECK, STAGES_OF_AN_IMPORT, Progress
from pse_reporting.exchange.imports.summary import Summary
from pse_reporting.exchange.imports.uploads import open_sheet
from pse_reporting.exchange.models import Stage
from pse_reporting.exchange.spreadsheets.dates import DateOrder
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.search.matrices import update_matrices
from pse_reporting.operations.catching_up import read_on_every_core
from pse_reporting.operations.command import TableCommand
from pse_reporting.operations.named_mappings import add_mapping_option, mapping_in_file, saved_mapping
from pse_reporting.operations.progress_bar import ImportBar
from pse_reporting.taxonomy.catalogue import catalogue


class Command(TableCommand):
    help = (
        "Load past reports from a CSV, TSV or Excel file, all or nothing. Returns once they can be searched."
    )

    if_stopped = "Stopped. Nothing was imported."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_mapping_option(parser)
        parser.add_argument(
            "--date-order", choices=[order.value for order in DateOrder], help="for dates such as 03/04/2025"
        )
        parser.add_argument("--dry-run", action="store_true", help="check the file and write nothing")

    def handle(
        self,
        *,
        file: str,
        encoding: str,
        mapping: str | None,
        date_order: str | None,
        dry_run: bool,
        **_: Any,
    ) -> None:
        sheet = open_sheet(self.open_file(file, encoding))
        chosen = self._mapping_for(sheet) if mapping is None else self._named_mapping(mapping, sheet)
        chosen.date_order = date_order or chosen.date_order
        chosen.check(catalogue().graph)
        reports = PastReports(sheet, chosen)
        summary = self._check(reports) if dry_run else self._import(reports)
        self._tell_outcome(summary, dry_run=dry_run)

    def _check(self, reports: PastReports) -> Summary:
        with closing(ImportBar(STAGES_OF_A_CHECK, self.stderr)) as bar:
            return check_reports(actor=OPERATOR, reports=reports, progress=bar.show)

    def _import(self, reports: PastReports) -> Summary:
        with closing(ImportBar(STAGES_OF_AN_IMPORT, self.stderr)) as bar:
            summary = import_reports(actor=OPERATOR, reports=reports, progress=bar.show)
            self.if_stopped = (
                f"Stopped after adding {summary.new:,} reports. "
                "The server will finish reading them, and so would running this again."
            )
            if summary.new:
                bar.show(Progress(Stage.LEARNING, 0, summary.new))
            read_on_every_core(bar.show, expected=summary.new)
            current_index()
            update_matrices()
        self.tell_of_model_problem()
        return summary

    def _tell_outcome(self, summary: Summary, *, dry_run: bool) -> None:
        verb = "Would add" if dry_run else "Added"
        self.tell(
            f"{verb} {summary.new:,} reports, {summary.new_units:,} units and {summary.new_terms:,} terms."
        )
        if summary.already_here:
            self.tell(f"{summary.already_here:,} were here already, and stay as they are.")
        if summary.kept_columns:
            self.tell(
                f"Kept as plain text, being neither fields nor axes: {', '.join(summary.kept_columns)}."
            )
        for remark in summary.remarks():
            self.tell(remark)
        if summary.batch:
            self.tell(f"To undo it: pse undo_import {summary.batch}")

    def _mapping_for(self, sheet: Sheet) -> Mapping:
        """The one that was saved for its headings, or else a guess from them."""
        remembered = remembered_mapping(OPERATOR, sheet)
        if remembered:
            self.tell("Using the mapping that was saved for these headings.")
            return self._keeping_serious_harm(remembered)
        sheet.require_a_table()
        proposed = propose_mapping(sheet.headings, catalogue().graph)
        refuse_near_misses(proposed, catalogue().graph, sheet.header_row)
        if proposed.source:
            self.tell(f"Recognised an export from {proposed.source}.")
        return proposed

    def _named_mapping(self, name: str, sheet: Sheet) -> Mapping:
        """A saved mapping with this name, or else the file."""
        saved = saved_mapping(name)
        if saved:
            return self._keeping_serious_harm(saved.fitted_to(sheet.headings))
        return mapping_in_file(name).fitted_to(sheet.headings)

    def _keeping_serious_harm(self, saved: Mapping) -> Mapping:
        """Nobody is here to confirm a guess, so a row with such a harm is refused."""
        for text in forget_blanks_for_serious_harm(saved):
            self.tell(
                f"The saved mapping leaves “{text}” blank, which is not obeyed for what may be serious harm. "
                "Give it a grade, or “unknown”, in the browser or in a mapping file."
            )
        return saved
