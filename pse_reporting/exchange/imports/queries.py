"""The public face of `exchange.imports`: what can be read."""

from pse_reporting.exchange.imports.additions import describe_addition, unaccepted_additions
from pse_reporting.exchange.imports.previews import ColumnsPreview, preview_columns, preview_values
from pse_reporting.exchange.imports.summary import Summary
from pse_reporting.exchange.imports.undoing import digest_of
from pse_reporting.exchange.imports.uploads import MOVED_ON, open_sheet
from pse_reporting.exchange.imports.waiting import wait_for

__all__ = [
    "MOVED_ON",
    "ColumnsPreview",
    "Summary",
    "describe_addition",
    "digest_of",
    "open_sheet",
    "preview_columns",
    "preview_values",
    "unaccepted_additions",
    "wait_for",
]
