"""A file that someone gave, with what its readers have to remark on it."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from ontology.tables.csv_text import MAX_FILE_BYTES, is_workbook
from ontology.tables.decoding import ENCODINGS, Decoded, decode
from ontology.tables.identifiers import digits_past_fifteen, is_mangled
from ontology.tables.problems import refusal
from ontology.tables.remarks import CellRemark
from ontology.tables.rows import Row

EXPORT_AS_TEXT = "To get the true ids, export the file again with that column as text."

_MEGABYTE = 1_000_000
# What a spreadsheet shows where a formula has failed. It writes the same into a CSV file.
_ERROR_VALUES = frozenset(
    {
        "#N/A",
        "#REF!",
        "#VALUE!",
        "#DIV/0!",
        "#NAME?",
        "#NUM!",
        "#NULL!",
        "#SPILL!",
        "#CALC!",
        "#FIELD!",
        "#BLOCKED!",
        "#CONNECT!",
        "#BUSY!",
        "#UNKNOWN!",
        "#PYTHON!",
        "#GETTING_DATA",
    }
)


class TableFile:
    """A file to read. It takes its bytes, and its encoding if someone has chosen one.

    Every reader takes one of these in place of bytes. Afterwards, `remarks` has what to tell that person.
    A huge file, or one that cannot be in the chosen encoding, raises TableError.
    """

    def __init__(self, data: bytes, encoding: str = "") -> None:
        if len(data) > MAX_FILE_BYTES:
            raise refusal(f"The file is over {MAX_FILE_BYTES // _MEGABYTE} MB. Split it.")
        self.data = data
        self.is_workbook = is_workbook(data)
        self._decoded = None if self.is_workbook else decode(data, encoding)
        self._rows_above = 0
        self._remarks: dict[str, None] = {}  # This is a set that keeps its order.
        self._errors = CellRemark(
            "Cells that hold a spreadsheet's error, and are read as empty",
            "If they should have a value, mend their formulas.",
        )
        self._mangled_ids = CellRemark(
            "Ids that a spreadsheet seems to have mangled, and that are read as they stand", EXPORT_AS_TEXT
        )
        self._rounded_ids = CellRemark(
            "Long ids that a spreadsheet seems to have mangled, with zeros after the fifteenth digit",
            EXPORT_AS_TEXT,
        )
        self._has_unrounded_id = False  # Then those zeros are only chance.

    @classmethod
    def of(cls, source: "bytes | TableFile") -> "TableFile":
        """Take bytes or a file, and return a file."""
        return source if isinstance(source, TableFile) else cls(source)

    @property
    def text(self) -> str:
        """Return the file's text. A workbook has none, and raises TableError."""
        if self._decoded is None:
            raise refusal("This is a workbook. Save the sheet as CSV and use that.")
        return self._decoded.text

    @property
    def is_unicode(self) -> bool:
        """Return whether its letters are beyond doubt, as a workbook's are."""
        return self._decoded is None or self._decoded.is_unicode

    def rest(self, text: str, *, rows_above: int) -> "TableFile":
        """Take its text from some row on, and return that as a file whose error cells are noted here."""
        rest = copy(self)
        rest._decoded = Decoded(text, "utf-8")
        rest._rows_above = rows_above
        return rest

    def remark(self, sentence: str) -> None:
        """Take something that the reader of the file should be told, and keep it once. Returns nothing."""
        self._remarks[sentence] = None

    def without_errors(self, row: Row) -> Row:
        """Take a row, and return it with each "#N/A" or the like noted and emptied."""
        if _ERROR_VALUES.isdisjoint(row.cells.values()):
            return row
        cells = dict(row.cells)
        for column, cell in row.cells.items():
            if cell in _ERROR_VALUES:
                self._errors.note(replace(row, number=row.number + self._rows_above), column)
                cells[column] = ""
        return replace(row, cells=cells)

    def check_ids(self, row: Row, columns: Iterable[str]) -> None:
        """Take a row and the headings of its ids, and note each that looks mangled. Returns nothing."""
        for column in columns:
            if is_mangled(row[column]):
                self._mangled_ids.note(row, column)
            last_digits = digits_past_fifteen(row[column])
            if last_digits.strip("0"):
                self._has_unrounded_id = True
            elif last_digits:
                self._rounded_ids.note(row, column)

    def remarks(self, *, quoting: bool = True) -> list[str]:
        """Return what there is to say of the file, as far as it has been read.

        Without `quoting` they hold nothing from its rows, so they can be kept when the file is not.
        """
        remarks = [
            *self._remarks_on_encoding(quoting=quoting),
            *self._remarks,
            *self._errors.sentences(quoting=quoting),
            *self._mangled_ids.sentences(quoting=quoting),
        ]
        if not self._has_unrounded_id:
            remarks += self._rounded_ids.sentences(quoting=quoting)
        return remarks

    def _remarks_on_encoding(self, *, quoting: bool) -> list[str]:
        if self._decoded is None or self._decoded.is_unicode:
            return []
        encoding = self._decoded.encoding
        name = f"{encoding} ({ENCODINGS[encoding]})" if encoding in ENCODINGS else encoding
        remark = f"The file is not Unicode, and was read as {name}."
        line = self._decoded.telling_line()
        if quoting and line:
            remark += f" One line reads “{line}”. If its letters are wrong, choose another encoding."
        return [remark]


Source = bytes | TableFile
