"""The letter of candour: the hospital's template, and each patient's letter, which starts from it."""

import re
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import Installation, User, today
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.reviews.duties.recording_candour import claim_stage
from pse_reporting.reviews.models import CandourPolicy, CandourStage
from pse_reporting.reviews.triage.handling import handling

# What each blank of the template stands for. Where that is not known, the letter says this in brackets.
BLANKS = {
    "to_whom": "the name of whoever was told",
    "by_whom": "who held the conversation",
    "conversation_day": "the day of the conversation",
    "event_day": "the day of the event",
    "unit": "the ward or unit",
    "reference": "the event's reference",
    "hospital": "the hospital's name",
    "writer": "the officer who writes the letter",
    "today": "today's date",
}
_BLANK = re.compile(r"\{([^{}]*)\}")


@transaction.atomic
def save_policy(*, administrator: Actor, policy: CandourPolicy) -> None:
    """Letters that have been written, and days that are set, stay as they are."""
    require(administrator, Permission.ADMINISTER)
    policy.clean_fields()
    unknown = [match[0] for match in _BLANK.finditer(policy.letter) if match[1] not in BLANKS]
    if unknown:
        known = ", ".join(f"{{{name}}}" for name in BLANKS)
        raise ValidationError({"letter": f"{unknown[0]} cannot be filled in. These can: {known}."})
    policy.save()
    audit.record(administrator, "candour_policy.saved", policy)


def letter_for(writer: User, stage: CandourStage) -> str:
    """The saved letter, or else the template filled in. It is plain text, and what fills it is not read."""
    if stage.letter:
        return stage.letter
    known = _known_for(writer, stage)

    def filled(blank: re.Match[str]) -> str:
        return known[blank[1]] or f"[{BLANKS[blank[1]]}]"

    return _BLANK.sub(filled, CandourPolicy.current().letter)


def save_letter(*, officer: User, stage: CandourStage, letter: str, version: int | None = None) -> None:
    """Writing it does not record it as sent."""
    with handling(officer, stage.event, as_officer=True):
        claim_stage(stage, version)
        if stage.kind != CandourStage.Kind.LETTER:
            raise ValidationError("This stage has no letter.")
        if letter == stage.letter:
            return
        if stage.outcome == CandourStage.Outcome.DONE and stage.letter:
            raise ValidationError("This letter is recorded as sent, so it is kept as it was.")
        stage.letter = letter
        stage.version += 1
        stage.full_clean()
        stage.save()
        detail = f"Wrote the letter of candour for patient {stage.patient_number}."
        audit.record(officer, "candour.letter_written", stage.event, detail=detail)


def _known_for(writer: User, stage: CandourStage) -> dict[str, str]:
    event = stage.event
    held = event.candour_stages.filter(
        patient_number=stage.patient_number,
        kind=CandourStage.Kind.CONVERSATION,
        outcome=CandourStage.Outcome.DONE,
    )
    conversation = held.first() or CandourStage()
    return {
        "to_whom": conversation.to_whom,
        "by_whom": conversation.by_whom,
        "conversation_day": _in_full(conversation.done_on),
        "event_day": _in_full(event.occurred_on),
        "unit": event.unit.name if event.unit else "",
        "reference": event.reference,
        "hospital": Installation.current().name,
        "writer": writer.name,
        "today": _in_full(today()),
    }


def _in_full(day: date | None) -> str:
    return f"{day.day} {day:%B %Y}" if day else ""
