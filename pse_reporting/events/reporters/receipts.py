"""Receipt codes, by which a reporter finds their report again."""

import hashlib
from dataclasses import dataclass
from uuid import UUID

from ontology.text import squash
from pse_reporting.events.models import Report
from pse_reporting.rows import row_with_key

_LOOKALIKES = str.maketrans("ILO", "110")
_CODE_LENGTH = 16
_GROUP_LENGTH = 4
_LONGEST_TYPED_CODE = 100

# Crockford's alphabet has no I, L, O or U, so a code that is copied by hand reads back.
CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


@dataclass(frozen=True)
class Receipt:
    code: str
    report: Report
    is_new: bool = False


def _grouped(letters: str) -> str:
    starts = range(0, len(letters), _GROUP_LENGTH)
    return "-".join(letters[start : start + _GROUP_LENGTH] for start in starts)


def receipt_code(key: UUID) -> str:
    """The same key always gives the same code, so a report that is sent again gets its first receipt."""
    hashed = hashlib.sha256(key.bytes).digest()
    letters = [CODE_ALPHABET[byte % len(CODE_ALPHABET)] for byte in hashed[:_CODE_LENGTH]]
    return _grouped("".join(letters))


def receipt_digest(code: str) -> str:
    """What is stored in place of the code."""
    return hashlib.sha256(code.encode()).hexdigest()


def find_receipt(typed: str) -> Receipt | None:
    letters = squash(typed[:_LONGEST_TYPED_CODE]).upper().translate(_LOOKALIKES)
    code = _grouped(letters)
    report = row_with_key(Report, receipt_digest(code), "receipt_digest")
    return Receipt(code, report) if report else None
