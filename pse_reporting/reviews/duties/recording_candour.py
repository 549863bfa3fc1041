"""Recording a stage of candour: who told whom and when, an attempt, or why it was not done."""

from datetime import date

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.days import day_label
from pse_reporting.events.models import Event
from pse_reporting.reviews.duties.candour import Kind, due_after, meet_disclosures
from pse_reporting.reviews.duties.gaps import gaps_in
from pse_reporting.reviews.models import CandourStage
from pse_reporting.reviews.triage.handling import handling

Outcome = CandourStage.Outcome


def record_stage(
    *,
    user: User,
    stage: CandourStage,
    outcome: str,
    done_on: date | None = None,
    by_whom: str = "",
    to_whom: str = "",
    note: str = "",
    also_later_stages: bool = False,
    version: int | None = None,
) -> None:
    """With no outcome it is still owed, or owed again, and the note tells of the attempt. Notes add up."""
    event = stage.event
    with handling(user, event) as scope:
        claim_stage(stage, version)
        if outcome == Outcome.NOT_NEEDED and stage.outcome != outcome and not scope.oversees(event):
            raise ValidationError({"outcome": "Only a safety officer can decide that this is not needed."})
        if outcome == Outcome.DONE:
            _check_done(done_on, by_whom, to_whom)
            _check_letter_is_finished(stage)
        elif not note and outcome != stage.outcome:
            raise ValidationError({"note": "Say why it was not done." if outcome else "Say why it is owed."})
        if also_later_stages and outcome in ("", Outcome.DONE):
            raise ValidationError({"also_later_stages": "This is only for a stage that will not be done."})
        day = done_on or today()
        check_day(event, day)

        stages = [stage, *_later_owed(stage)] if also_later_stages else [stage]
        changed = [each for each in stages if _write(each, outcome, day, by_whom, to_whom, note)]
        if not changed:
            raise editing.NothingChangedError("Nothing was changed. Say what was done, or what was tried.")
        for each in changed:
            save_stage(user, each)
            audit.record(user, "candour.recorded", event, detail=_for_the_history(each, note))
        meet_disclosures(event)
        event.version += 1
        event.save()


def claim_stage(stage: CandourStage, version: int | None) -> None:
    try:
        editing.claim(stage, version)
    except CandourStage.DoesNotExist:
        raise ValidationError("This is no longer owed, since the event has been changed.") from None


def add_note(stage: CandourStage, note: str) -> None:
    if note and note not in stage.note:
        stage.note = f"{stage.note}\n{note}".strip()


def save_stage(user: User, stage: CandourStage) -> None:
    stage.recorded_by = user
    stage.recorded_on = today()
    stage.version += 1
    stage.full_clean()
    stage.save()
    if stage.kind == Kind.CONVERSATION:
        for later in _later_owed(stage):
            later.due_on = due_after(stage, later.kind)
            later.save(update_fields=["due_on"])


def _check_done(done_on: date | None, by_whom: str, to_whom: str) -> None:
    errors = {}
    if not done_on:
        errors["done_on"] = "Give the day on which it was done."
    if not by_whom:
        errors["by_whom"] = "Say who did it."
    if not to_whom:
        errors["to_whom"] = "Say who was told."
    if errors:
        raise ValidationError(errors)


def _check_letter_is_finished(stage: CandourStage) -> None:
    """Once it is recorded as sent, it stands for what the patient read, and cannot be changed."""
    if stage.outcome != Outcome.DONE and gaps_in(stage.letter):
        raise ValidationError(
            "The letter still has a gap in square brackets. An officer must finish it first."
        )


def check_day(event: Event, day: date, field: str = "done_on") -> None:
    """A duty is met between the event and today."""
    if day > today():
        raise ValidationError({field: "Enter today's date or an earlier one."})
    if event.occurred_on and not event.approximate and day < event.occurred_on:
        raise ValidationError({field: "This is before the day of the event."})


def _later_owed(stage: CandourStage) -> list[CandourStage]:
    later_kinds = Kind.values[Kind.values.index(stage.kind) + 1 :]
    same_patient = CandourStage.objects.filter(event=stage.event_id, patient_number=stage.patient_number)
    return list(same_patient.filter(kind__in=later_kinds, outcome=""))


def _write(stage: CandourStage, outcome: str, day: date, by_whom: str, to_whom: str, note: str) -> bool:
    """Returns whether anything was new. The stage is not saved."""
    before = _record_of(stage)
    stage.outcome = outcome
    if outcome:
        stage.done_on = day
        stage.by_whom = by_whom
        stage.to_whom = to_whom
        add_note(stage, note)
    else:
        stage.done_on = None
        stage.by_whom = ""
        stage.to_whom = ""
        if note:
            add_note(stage, _attempt(day, by_whom, to_whom, note))
    return _record_of(stage) != before


def _record_of(stage: CandourStage) -> tuple[object, ...]:
    return stage.outcome, stage.done_on, stage.by_whom, stage.to_whom, stage.note


def _attempt(day: date, by_whom: str, to_whom: str, note: str) -> str:
    return f"{_when_and_who(day, by_whom, to_whom)}: {note}"


def _when_and_who(day: date, by_whom: str, to_whom: str) -> str:
    parts = [day_label(day)]
    if by_whom:
        parts.append(f"by {by_whom}")
    if to_whom:
        parts.append(f"to {to_whom}")
    return ", ".join(parts)


def _for_the_history(stage: CandourStage, note: str) -> str:
    state = "Still owed"
    if stage.done_on:
        state = f"{stage.get_outcome_display()}, {_when_and_who(stage.done_on, stage.by_whom, stage.to_whom)}"
    return f"{stage}, for patient {stage.patient_number}. {state}. {note}".strip()
