"""The public face of `exchange.imports`: what can be done."""

from pse_reporting.exchange.imports.additions import accept_additions, decline_additions
from pse_reporting.exchange.imports.choosing import (
    choose_columns,
    choose_encoding,
    choose_values,
    start_importing,
)
from pse_reporting.exchange.imports.undoing import undo_upload
from pse_reporting.exchange.imports.uploads import discard_upload, start_upload

__all__ = [
    "accept_additions",
    "choose_columns",
    "choose_encoding",
    "choose_values",
    "decline_additions",
    "discard_upload",
    "start_importing",
    "start_upload",
    "undo_upload",
]
