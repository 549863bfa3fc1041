"""Good care is passed to the team and counted nowhere, so an incident must not be able to hide in it."""

from pse_reporting.events.harm import harm_to_act_on
from pse_reporting.events.models import Event, Harm
from pse_reporting.events.scales.in_use import serious_harm_in_a_sentence


def tells_of_harm(event: Event) -> bool:
    """Someone has graded a harm, or could not rule one out."""
    return harm_to_act_on(event) not in ("", Harm.NONE)


def flag_if_more_than_good_care(event: Event) -> None:
    """For a new event, which the caller then saves."""
    if event.is_good_care and (tells_of_harm(event) or event.flagged_words):
        event.awaits_officer = True


def too_serious_for_good_care() -> str:
    return f"Good care cannot have {serious_harm_in_a_sentence()}. Correct its kind, or its grade."
