"""Keeping an event from people who were involved in it. A restriction covers every linked report."""

from collections.abc import Collection

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.audit import editing
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Event, Report
from pse_reporting.events.visibility import require_oversight
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.reviews.triage.routing import Team


def is_kept_from_managers(event: Event) -> bool:
    return counted_together(event).filter(officers_only=True).exists()


def can_be_shown_to_managers_again(event: Event) -> bool:
    """Where a link has kept it from them, or it came from the public. A reporter's own wish stands."""
    wished = Report.objects.filter(event__in=counted_together(event), officers_only=True, told_by="")
    return is_kept_from_managers(event) and not wished.exists()


def exclude_people(
    *,
    officer: User,
    event: Event,
    add: Collection[User] = (),
    remove: Collection[User] = (),
    show_managers: bool = False,
    confirmed: bool = False,
) -> bool:
    """Keep the event from people, whatever their role, or let them see it again.

    Returns whether anything was different.
    """
    changed = []
    with changing(event, by=officer, confirmed=confirmed):
        require_oversight(officer, event)
        if show_managers and not can_be_shown_to_managers_again(event):
            raise ValidationError("It is not kept from the managers, or its reporter asked that it be.")
        # A restriction is put on this report alone, but must be lifted from all that are linked.
        for member in counted_together(event):
            excluded = set(member.excluded.all())
            if member == event:
                excluded.update(add)
            excluded.difference_update(remove)
            officers_only = member.officers_only and not show_managers
            changed += editing.apply(officer, member, {"excluded": excluded, "officers_only": officers_only})
        require_an_officer(event.counted_as)
    return bool(changed)


def require_an_officer(event: Event) -> None:
    if not Team.around(event).officers_of(event):
        raise ValidationError("At least one safety officer must be left to see the event.")
