"""Finding the formulas that were saved without a result, as programs other than spreadsheets save them.

The reader of a workbook's values takes such a cell for an empty one.
"""

import io
import re
from zipfile import ZipFile

from ontology.tables.csv_text import ZIP_SIGNATURE
from ontology.tables.workbook_limits import xml_blocks
from ontology.tables.zero_padding import sheet_paths

_FORMULA_START = re.compile(rb"<f[\s>/]")
_FORMULA_WITHOUT_RESULT = re.compile(
    rb"""<c\s(?![^<>]*\bt=["']str["'])[^<>]*+>\s*+"""  # A result of the type "str" may be empty text.
    rb"<f\b[^<>]*+>(?:[^<>]*+</f>)?\s*+"
    rb"(?:<v\s*+/>|<v></v>)?\s*+</c>"
)


def sheets_with_uncalculated_formulas(data: bytes) -> list[str]:
    """Take a workbook's bytes, and return the names of the sheets that have such a formula."""
    if not data.startswith(ZIP_SIGNATURE):
        return []
    package = ZipFile(io.BytesIO(data))
    paths = sheet_paths(package)
    return [name for name, path in paths.items() if _has_uncalculated_formula(package, path)]


def _has_uncalculated_formula(package: ZipFile, path: str) -> bool:
    if path not in package.namelist():
        return False
    with package.open(path) as sheet:
        blocks_with_formulas = filter(_FORMULA_START.search, xml_blocks(sheet))
        return any(map(_FORMULA_WITHOUT_RESULT.search, blocks_with_formulas))
