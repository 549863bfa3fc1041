"""Recording that a disclosure or an outside report has been made."""

from datetime import date

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.reviews.duties.recording_candour import add_note, save_stage
from pse_reporting.reviews.models import CandourStage, Deadline, OutsideReport
from pse_reporting.reviews.outside_reports.sheets import Sheet
from pse_reporting.reviews.triage.handling import handling


def record_deadline(
    *, user: User, deadline: Deadline, done_on: date | None, note: str, version: int | None = None
) -> bool:
    """With no date, it is owed again. Notes add up. Returns whether anything was new."""
    event = deadline.event
    with handling(user, event, version) as scope:
        if not deadline.is_recorded_by_hand:
            raise ValidationError("This deadline follows the event's status.")
        deadline.refresh_from_db()
        is_new_note = bool(note) and note not in deadline.note
        if done_on == deadline.done_on and not is_new_note:
            return False
        if done_on != deadline.done_on:
            _keep_its_sheet(deadline, done_on, by_officer=scope.oversees(event))
        _record_its_conversations(user, deadline, done_on, note)
        deadline.done_on = done_on
        if is_new_note:
            deadline.note = f"{deadline.note}\n{note}".strip()
        deadline.full_clean()
        deadline.save()
        event.version += 1
        event.save()
        state = f"done on {done_on}" if done_on else "not done"
        audit.record(user, "deadline.recorded", event, detail=f"{deadline.rule}: {state}. {note}")
    return True


def _keep_its_sheet(deadline: Deadline, done_on: date | None, *, by_officer: bool) -> None:
    """A sheet stays as it went, and follows the event again if it is owed again."""
    report = OutsideReport.objects.filter(deadline=deadline).first()
    if report is None:
        return
    if not by_officer:
        raise ValidationError("A safety officer has taken up this report, so only one can say when it went.")
    if not done_on:
        report.as_sent = {}
    elif not deadline.done_on:
        report.as_sent = Sheet(report).as_it_leaves()
    report.save(update_fields=["as_sent"])


def _record_its_conversations(user: User, deadline: Deadline, done_on: date | None, note: str) -> None:
    """A disclosure stands for the conversation with each patient. `deadline` is still as it was."""
    for conversation in deadline.conversations.all():
        # One patient may have been told before the others, and then keeps that day.
        if conversation.done_on != deadline.done_on:
            continue
        conversation.done_on = done_on
        conversation.outcome = (conversation.outcome or CandourStage.Outcome.DONE) if done_on else ""
        add_note(conversation, note)
        save_stage(user, conversation)
