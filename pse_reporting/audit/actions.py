"""The public face of `audit`: what can be done."""

from pse_reporting.audit.editing import (
    ConfirmationNeededError,
    EditConflictError,
    NothingChangedError,
    confirm,
)
from pse_reporting.audit.log import SEARCHED, VIEWED, record, record_page

__all__ = [
    "SEARCHED",
    "VIEWED",
    "ConfirmationNeededError",
    "EditConflictError",
    "NothingChangedError",
    "confirm",
    "record",
    "record_page",
]
