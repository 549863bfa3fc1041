"""The part of the life cycle that keeps an incident from hiding in good care, where nothing counts it."""

from django.core.exceptions import ValidationError

from pse_reporting.events.good_care import tells_of_harm, too_serious_for_good_care
from pse_reporting.events.harm import harm_to_act_on, is_serious, is_worse
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Event, Status


def check_it_may_become_good_care(event: Event) -> None:
    if is_serious(event):
        raise ValidationError({"kind": too_serious_for_good_care()})
    if counted_together(event).count() > 1:
        raise ValidationError({"kind": "It is linked to another report. Undo the link first."})
    if event.reviews.exists():
        raise ValidationError({"kind": "A review covers it. Take it out of the review first."})


def check_it_may_close(event: Event, *, by_officer: bool) -> None:
    if not by_officer and event.awaits_officer:
        raise ValidationError("This may tell of more than good care, so a safety officer must see it first.")
    if event.status == Status.CLOSED and is_serious(event):
        raise ValidationError(too_serious_for_good_care())


def send_new_harm_to_an_officer(event: Event, harm_before: str) -> None:
    if tells_of_harm(event) and is_worse(harm_to_act_on(event), than=harm_before):
        event.awaits_officer = True
        event.save(update_fields=["awaits_officer"])
