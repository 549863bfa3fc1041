"""Saving an event's summary for the board, once a person has approved whatever could identify someone."""

from collections.abc import Collection

from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import require_oversight
from pse_reporting.privacy.identifier_check import require_approval
from pse_reporting.reviews.models import BoardSummary
from pse_reporting.reviews.serious_events.tracker import summary_of
from pse_reporting.reviews.triage.handling import handling


def save_summary(
    *, officer: User, event: Event, text: str, version: int | None = None, approved: Collection[str] = ()
) -> BoardSummary:
    """`approved` has the flagged words that the officer has found to identify no one."""
    require_oversight(officer, event)
    unchecked = BoardSummary(event=event, text=text)
    unchecked.clean_fields()
    require_approval(unchecked, approved)  # before the transaction, since the first check is slow
    with handling(officer, event, as_officer=True):
        summary = summary_of(event)
        if version is not None and version != summary.version:
            raise editing.EditConflictError("Check their summary, then save again.")
        if text != summary.text:
            summary.text = text
            summary.version += 1
            summary.save()
            audit.record(officer, "event.summarised", event, detail="Wrote the summary for the board.")
    return summary
