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


@dataclass(frozen=True)
class ColumnsPreview:
    mapping: Mapping
    samples: dict[str, list[str]]  # The filled cells of the first rows, by heading.
    skipped_sheets: list[str]


def preview_columns(upload: Upload) -> ColumnsPreview:
    sheet = open_sheet(upload.data)
    mapping = Mapping(**upload.mapping).fitted_to(sheet.headings)
    rows: list[Row] = []
    with suppress(TableError):  # The check will say what is wrong, and where.
        rows = list(islice(sheet.rows(problems=[]), _ROWS_PREVIEWED))
    samples = {}
    for heading in sheet.headings:
        samples[heading] = [row[heading] for row in rows if row[heading]]
    return ColumnsPreview(mapping, samples, sheet.skipped)


def preview_values(user: User, upload: Upload) -> list[ValueGroup]:
    try:
        return survey(Reach.of(user), open_sheet(upload.data), Mapping(**upload.mapping))
    except TableError:  # The check will say what is wrong, and where.
        return []
