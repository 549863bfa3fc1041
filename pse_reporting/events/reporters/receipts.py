"""Receipt codes, by which a reporter finds their report again."""

from dataclasses import dataclass

from ontology.text import squash
from pse_reporting.events.models import Report
from pse_reporting.events.reporters.visits import digest

# Crockford's alphabet: no I, L, O or U, so a code copied by hand reads back.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("ILO", "110")


@dataclass(frozen=True)
class Receipt:
    code: str
    report: Report
    is_new: bool = False


def _grouped(letters: str) -> str:
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def find_receipt(typed: str) -> Receipt | None:
    code = _grouped(squash(typed[:100]).upper().translate(_LOOKALIKES))
    report = Report.objects.filter(receipt_digest=digest(code)).select_related("unit", "event").first()
    return Receipt(code, report) if report else None
