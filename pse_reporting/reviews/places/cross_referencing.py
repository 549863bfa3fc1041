"""Adding and removing the references of an event's complaints, claims, inquests and risks."""

from collections.abc import Collection

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.events.models import CrossReference, Event
from pse_reporting.events.places.cross_references import cross_references_of
from pse_reporting.limits import CROSS_REFERENCES_AN_EVENT
from pse_reporting.reviews.triage.handling import handling


def change_cross_references(
    *,
    user: User,
    event: Event,
    add: Collection[CrossReference] = (),
    remove: Collection[CrossReference] = (),
) -> bool:
    """`add` are unsaved. Returns whether anything was different."""
    with handling(user, event):
        lines = []
        for stored in cross_references_of(event).filter(pk__in=[unwanted.pk for unwanted in remove]):
            lines.append(f"Removed the reference: {stored}")
            stored.delete()
        for wanted in add:
            if _add(user, event, wanted):
                lines.append(f"Added the reference: {wanted}")
        if lines:
            audit.record(user, "event.changed", event, ["cross_references"], "\n".join(lines))
    return bool(lines)


def _add(user: User, event: Event, wanted: CrossReference) -> bool:
    wanted.event = event
    wanted.added_by = user
    wanted.full_clean()
    if ";" in wanted.reference:
        raise ValidationError({"reference": "Add one reference at a time, with no “;” in it."})
    if cross_references_of(event).filter(type=wanted.type, reference__iexact=wanted.reference).exists():
        return False
    if event.cross_references.count() >= CROSS_REFERENCES_AN_EVENT:
        raise ValidationError(f"An event can have at most {CROSS_REFERENCES_AN_EVENT} references.")
    wanted.save()
    return True
