"""Saving the words of a meeting's pack, once a person has approved whatever could identify someone."""

from collections.abc import Collection
from datetime import date

from pse_reporting.accounts.models import User
from pse_reporting.insights.briefings.meetings import require_officer_for, store_decisions, store_meeting
from pse_reporting.insights.models import Meeting
from pse_reporting.privacy.identifier_check import require_approval


def save_meeting(
    *,
    officer: User,
    meeting: Meeting,
    name: str,
    meets_on: date,
    commentary: str = "",
    version: int | None = None,
    approved: Collection[str] = (),
) -> Meeting:
    """`approved` has the flagged words that the officer has found to identify no one."""
    require_officer_for(officer, meeting)
    require_approval(Meeting(name=name, commentary=commentary), approved)
    return store_meeting(
        officer=officer, meeting=meeting, name=name, meets_on=meets_on, commentary=commentary, version=version
    )


def record_decisions(
    *,
    officer: User,
    meeting: Meeting,
    decisions: str,
    version: int | None = None,
    approved: Collection[str] = (),
) -> None:
    require_officer_for(officer, meeting)
    require_approval(Meeting(decisions=decisions), approved)
    store_decisions(officer=officer, meeting=meeting, decisions=decisions, version=version)
