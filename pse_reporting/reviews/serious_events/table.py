"""The tracker's rows as a table, for the board's papers."""

from collections.abc import Sequence

from ontology.tables import Writable, write_table
from pse_reporting.accounts.models import Installation, User
from pse_reporting.audit import log as audit
from pse_reporting.reviews.serious_events.tracker import Row

_ABOUT_THE_EVENT = ["event", "day", "unit", "harm", "summary"]
_PARTS = ["candour", "outside_report", "review", "actions", "recurred"]  # in the order of `Work.parts`


def write_tracker(out: Writable, user: User, rows: Sequence[Row]) -> None:
    """As CSV. The rows are those that this user is shown."""
    audit.record(user, "tracker.exported", Installation.current())
    write_table(out, [*_ABOUT_THE_EVENT, *_PARTS], map(_cells, rows))


def _cells(row: Row) -> list[str]:
    about_the_event = [row.reference, str(row.day or ""), row.unit, row.harm, row.summary]
    return about_the_event + [part.state for part in row.parts]
