"""What a person is shown of an uploaded file while they map it."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from ontology.tables import Row, TableError
from pse_reporting.accounts.models import User
from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.column_mapping.survey import ValueGroup, survey
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.imports.uploads import open_sheet
from pse_reporting.exchange.models import Upload

_ROWS_PREVIEWED = 3
_ROWS_READ_FOR_REMARKS = 20_000  # The check reads the rest.


@dataclass(frozen=True)
class ColumnsPreview:
    mapping: Mapping
    samples: dict[str, list[str]]  # The filled cells of the first rows, by heading.
    remarks: list[str]
    may_need_encoding: bool


def preview_columns(upload: Upload) -> ColumnsPreview:
    sheet = open_sheet(upload.file())
    mapping = Mapping(**upload.mapping).fitted_to(sheet.headings)
    sheet.id_headings = mapping.headings_of_ids()
    rows: list[Row] = []
    with suppress(TableError):  # The check will say what is wrong, and where.
        for row in islice(sheet.rows(problems=[]), _ROWS_READ_FOR_REMARKS):
            if len(rows) < _ROWS_PREVIEWED:
                rows.append(row)
    samples = {}
    for heading in sheet.headings:
        samples[heading] = [row[heading] for row in rows if row[heading]]
    may_need_encoding = bool(upload.encoding) or not sheet.file.is_unicode
    return ColumnsPreview(mapping, samples, sheet.file.remarks(), may_need_encoding)


def preview_values(user: User, upload: Upload) -> list[ValueGroup]:
    try:
        return survey(Reach.of(user), open_sheet(upload.file()), Mapping(**upload.mapping))
    except TableError:  # The check will say what is wrong, and where.
        return []
