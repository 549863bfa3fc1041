"""What an officer does with a patient's or a family's report: answer it, and perhaps show the ward."""

from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.linking import lock_with_linked
from pse_reporting.events.models import Contact, Event
from pse_reporting.events.visibility import require_oversight
from pse_reporting.reviews.triage.handling import handling
from pse_reporting.reviews.triage.restricting import exclude_people, is_kept_from_managers
from pse_reporting.reviews.triage.routing import Team
from pse_reporting.reviews.triage.updating import Then, move_on


def record_answer(
    *, officer: User, event: Event, answered_on: date | None, answer: str = "", version: int | None = None
) -> Contact:
    """With no day it is still owed, and `answer` can note a try. The history says nothing of the words."""
    with handling(officer, event, version, as_officer=True):
        contact = Contact.objects.filter(report__event=event).select_related("report").first()
        if contact is None:
            raise ValidationError("Nobody has asked for an answer to this report.")
        if contact.answered_on == answered_on and contact.answer == answer:
            raise editing.NothingChangedError("Nothing was changed. Give the day of the answer, or a note.")
        filed_on = contact.report.filed_on
        if answered_on and filed_on and answered_on < filed_on:
            raise ValidationError({"answered_on": "Give a day that is not before the report was filed."})
        if contact.answered_on != answered_on:
            contact.answered_by = officer if answered_on else None
        contact.answered_on = answered_on
        contact.answer = answer
        contact.full_clean()
        contact.save()
        detail = "Recorded the answer to the reporter." if answered_on else "Noted that an answer is owed."
        audit.record(officer, "reporter.answered", event, detail=detail)
        event.version += 1
        event.save(update_fields=["version"])
    return contact


@transaction.atomic
def pass_to_the_ward(*, officer: User, event: Event, version: int | None = None) -> None:
    """Let the unit's managers and any specialists read it, as they do a report from staff."""
    lock_with_linked(Event.objects.filter(pk=event.pk))
    require_oversight(officer, event)
    editing.claim(event, version)
    if not event.report.told_by:
        raise ValidationError("This report did not come from a patient or their family.")
    if not is_kept_from_managers(event):
        raise editing.NothingChangedError("It has been passed on already.")
    exclude_people(officer=officer, event=event, show_managers=True)
    event.refresh_from_db()
    if event.is_open and Team.around(event).managers_of(event):
        move_on(user=officer, event=event, then=Then.HAND_OVER)
