"""Reading and writing tables as people save them, which every reader of such files builds on."""

from ontology.tables.csv_text import MAX_FILE_BYTES, Writable, table_in_pieces, write_table
from ontology.tables.decoding import ENCODINGS
from ontology.tables.files import Source, TableFile
from ontology.tables.known_columns import Table, read_table
from ontology.tables.problems import Problem, TableError, refusal
from ontology.tables.rows import MAX_CELL_LENGTH, Row
from ontology.tables.workbooks import ABOUT_SHEET

__all__ = [
    "ABOUT_SHEET",
    "ENCODINGS",
    "MAX_CELL_LENGTH",
    "MAX_FILE_BYTES",
    "Problem",
    "Row",
    "Source",
    "Table",
    "TableError",
    "TableFile",
    "Writable",
    "read_table",
    "refusal",
    "table_in_pieces",
    "write_table",
]
