"""Finding the cells of a workbook that show a number with leading zeros, as patient numbers often do.

The zeros are only in a cell's format, which the reader of its values does not give.
"""

import io
import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

import xlrd

from ontology.tables.csv_text import ZIP_SIGNATURE
from ontology.tables.workbook_limits import column_number

_FEWEST_ZEROS = 2
# A part of a format is a place for a digit, text that is shown as it stands, or a gap.
_PART = re.compile(r'(?P<digit>[0#])|"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|(?P<plain>[-+/(): ])|_.')
_CELL_NAME = re.compile(r"(?P<letters>[A-Za-z]+)\d+")


@dataclass(frozen=True)
class Padding:
    """A format such as 000-0000. It takes the text around its places for digits, and how many are zeros."""

    texts: tuple[str, ...]
    zeros: int

    def shown(self, value: object) -> str:
        """Take a cell's value, and return it as the sheet shows it, or "" unless it is a whole number."""
        if isinstance(value, bool) or not isinstance(value, int | float) or value < 0 or value % 1:
            return ""
        digits = str(int(value)).zfill(self.zeros)
        first_text, *later_texts = self.texts
        shown = ""
        for text in reversed(later_texts):
            shown = digits[-1:] + text + shown
            digits = digits[:-1]
        return (first_text + digits + shown).strip()


PaddedCells = dict[int, dict[int, Padding]]  # By row and then column, each counted from 0.


def padded_cells(data: bytes) -> dict[str, PaddedCells]:
    """Take the bytes of an .xlsx or .xls file, and return the padded cells of its sheets, by name."""
    if data.startswith(ZIP_SIGNATURE):
        return _padded_in_xlsx(ZipFile(io.BytesIO(data)))
    return _padded_in_xls(data)


def _padding_of(number_format: str) -> Padding | None:
    for_positive_numbers = number_format.split(";")[0]
    if _PART.sub("", for_positive_numbers):
        return None  # It has more than these parts, as a date or an amount does.
    texts = [""]
    zeros = 0
    for part in _PART.finditer(for_positive_numbers):
        if part["digit"]:
            texts.append("")
            zeros += part["digit"] == "0"
        else:
            texts[-1] += part["quoted"] or part["escaped"] or part["plain"] or ""
    return Padding(tuple(texts), zeros) if zeros >= _FEWEST_ZEROS else None


def _padded_in_xlsx(package: ZipFile) -> dict[str, PaddedCells]:
    styles = _padded_styles(package)
    if not styles:
        return {}
    padded = {}
    for name, path in sheet_paths(package).items():
        with package.open(path) as sheet:
            padded[name] = _cells_with_styles(sheet, styles)
    return padded


def _padded_styles(package: ZipFile) -> dict[str, Padding]:
    """By the style's number, as a cell gives it."""
    if "xl/styles.xml" not in package.namelist():
        return {}
    stylesheet = ElementTree.fromstring(package.read("xl/styles.xml"))
    paddings = {}
    for number_format in stylesheet.iterfind("{*}numFmts/{*}numFmt"):
        paddings[number_format.get("numFmtId")] = _padding_of(number_format.get("formatCode", ""))
    styles = {}
    for number, style in enumerate(stylesheet.iterfind("{*}cellXfs/{*}xf")):
        padding = paddings.get(style.get("numFmtId"))
        if padding:
            styles[str(number)] = padding
    return styles


def sheet_paths(package: ZipFile) -> dict[str, str]:
    """Take an .xlsx file's archive, and return the path of each sheet in it, by name."""
    relationships = ElementTree.fromstring(package.read("xl/_rels/workbook.xml.rels"))
    targets = {relationship.get("Id"): relationship.get("Target", "") for relationship in relationships}
    workbook = ElementTree.fromstring(package.read("xl/workbook.xml"))
    paths = {}
    for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
        for attribute, value in sheet.items():
            if attribute.endswith("}id") and value in targets:
                path = posixpath.normpath(posixpath.join("/xl", targets[value]))
                paths[sheet.get("name", "")] = path.removeprefix("/")
    return paths


def _cells_with_styles(sheet: IO[bytes], styles: dict[str, Padding]) -> PaddedCells:
    padded: PaddedCells = defaultdict(dict)
    row_number = 0
    for _event, row in ElementTree.iterparse(sheet):
        if not row.tag.endswith("}row"):
            continue
        # A row or a cell with no name follows the one before it.
        row_number = int(row.get("r", row_number + 1))
        column = 0
        for cell in row:
            name = _CELL_NAME.fullmatch(cell.get("r", ""))
            column = column_number(name["letters"].encode()) if name else column + 1
            style = cell.get("s", "0")
            if style in styles and len(cell):
                padded[row_number - 1][column - 1] = styles[style]
        row.clear()
    return padded


def _padded_in_xls(data: bytes) -> dict[str, PaddedCells]:
    with xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
        logfile=io.StringIO(),  # Its notes would go to standard output.
    ) as workbook:
        paddings = {key: _padding_of(known.format_str or "") for key, known in workbook.format_map.items()}
        styles = [paddings.get(style.format_key) for style in workbook.xf_list]
        if not any(styles):
            return {}
        return {sheet.name: _cells_of_xls_sheet(sheet, styles) for sheet in workbook.sheets()}


def _cells_of_xls_sheet(sheet: xlrd.sheet.Sheet, styles: list[Padding | None]) -> PaddedCells:
    padded: PaddedCells = defaultdict(dict)
    for row, cells in enumerate(sheet.get_rows()):
        for column, cell in enumerate(cells):
            padding = styles[cell.xf_index] if cell.ctype == xlrd.XL_CELL_NUMBER else None
            if padding:
                padded[row][column] = padding
    return padded
