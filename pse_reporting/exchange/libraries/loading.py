"""Loading a file into a library, whichever kind of file it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from ontology.tables import TableFile, refusal
from ontology.text import fold, squash
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.exchange.column_mapping.mapping import KEEP, Mapping
from pse_reporting.exchange.imports.uploads import first_mapping, open_sheet
from pse_reporting.exchange.libraries.sheet_cases import SheetCases
from pse_reporting.exchange.shared_lessons.reading import SharedLessons, is_a_lessons_file, read_lessons_file
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.matching.libraries.keeping import Difference, store_library
from pse_reporting.matching.libraries.models import Library
from pse_reporting.taxonomy.catalogue import catalogue

_HEADINGS_LISTED = 30


@dataclass(frozen=True)
class Loaded:
    library: Library
    difference: Difference
    remarks: list[str]

    def __str__(self) -> str:
        count = self.difference.total
        cases = "1 case" if count == 1 else f"{count:,} cases"
        return f"“{self.library}” has {cases}: {self.difference}."


def load_library(
    *,
    officer: Actor,
    library: Library,
    file: TableFile,
    mapping_for: Callable[[Sheet], Mapping] | None = None,
    narrative_heading: str = "",
) -> Loaded:
    """The file's cases take the place of any that the library has. A refused file changes nothing.

    A spreadsheet is read by the mapping that an import would start with, unless `mapping_for` gives another.
    """
    require(officer, Permission.REVIEW)
    if is_a_lessons_file(file):
        shared = read_lessons_file(file)
        remarks = _take_credit_from(shared, library)
        return Loaded(library, store_library(officer=officer, library=library, cases=shared.cases), remarks)

    sheet = open_sheet(file)
    sheet.require_a_table()
    mapping = mapping_for(sheet) if mapping_for else first_mapping(officer, sheet)
    mapping = _with_narrative(mapping, narrative_heading)
    mapping.check(catalogue().graph)
    cases = SheetCases(sheet, mapping)
    difference = store_library(officer=officer, library=library, cases=cases)
    remarks = _remarks_on(cases)
    if library.source and difference.removed > difference.unchanged + difference.changed:
        remarks.append(
            f"Most of its earlier cases have gone. Check that its source is still {library.source}."
        )
    return Loaded(library, difference, remarks)


def _take_credit_from(shared: SharedLessons, library: Library) -> list[str]:
    """The source and the terms of use are for the file's author to state. Returns remarks on any change."""
    is_from_another = bool(library.source) and fold(library.source) != fold(shared.source)
    if library.pk and is_from_another:
        raise refusal(
            f"This file is from “{shared.source}”, but the library's source is given as “{library.source}”. "
            "Add the file as a new library, or change this library's source first."
        )
    remarks = [f"Its source is as the file says: {shared.source}"] if is_from_another else []
    terms_of_use = shared.terms_of_use or library.terms_of_use
    if library.terms_of_use not in ("", terms_of_use):
        remarks.append(f"Its terms of use are now the file's: {terms_of_use}")
    library.source = shared.source
    library.terms_of_use = terms_of_use
    return remarks


def _with_narrative(mapping: Mapping, heading: str) -> Mapping:
    if not heading and mapping.heading_of("narrative"):
        return mapping
    named = [each for each in mapping.columns if heading and squash(each) == squash(heading)]
    if not named:
        raise refusal(
            f"No column is headed “{heading or 'narrative'}”. "
            f"Name the one that says what happened, out of: {_listed(mapping.columns)}."
        )
    columns = {each: KEEP if role == "narrative" else role for each, role in mapping.columns.items()}
    return replace(mapping, columns={**columns, named[0]: "narrative"})


def _remarks_on(cases: SheetCases) -> list[str]:
    remarks = []
    if cases.left_out:
        remarks.append(
            f"Left out as empty, restricted, set aside, duplicates or good care: {cases.left_out:,}."
        )
    if cases.unread_headings:
        remarks.append(f"A library does not keep these columns: {_listed(cases.unread_headings)}.")
    return remarks


def _listed(headings: Iterable[str]) -> str:
    listed = list(headings)
    more = len(listed) - _HEADINGS_LISTED
    return ", ".join(listed[:_HEADINGS_LISTED]) + (f" and {more:,} more" if more > 0 else "")
