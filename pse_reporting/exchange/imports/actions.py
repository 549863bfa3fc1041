"""The public face of `exchange.imports`: what can be done."""

from pse_reporting.exchange.imports.additions import accept_additions, decline_additions
from pse_reporting.exchange.imports.undoing import undo_import
from pse_reporting.exchange.imports.uploads import advance_upload, discard_upload, open_sheet, start_upload

__all__ = [
    "accept_additions",
    "advance_upload",
    "decline_additions",
    "discard_upload",
    "open_sheet",
    "start_upload",
    "undo_import",
]
