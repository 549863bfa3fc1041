"""Taking a retagging back, and who may see one in order to do so."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import OPERATOR, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Annotation, Event
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import is_among, overseen_by
from pse_reporting.insights.models import Retagging
from pse_reporting.taxonomy.editing import withdraw_term


def retaggings_visible_to(user: User) -> QuerySet[Retagging]:
    """The user must oversee every one of a retagging's events."""
    is_overseen = is_among(overseen_by(user, uncounted=True))
    out_of_sight = Retagging.events.through.objects.filter(~is_overseen)
    retaggings = Retagging.objects.exclude(pk__in=out_of_sight.values("retagging")).exclude(term=None)
    return retaggings.select_related("term", "officer")


@transaction.atomic
def undo_retagging(*, officer: User, retagging: Retagging) -> int:
    """Returns how many events it changed back. Tags that anyone has changed since are left as they are."""
    require(officer, Permission.REVIEW)
    if not retaggings_visible_to(officer).filter(pk=retagging.pk).exists():
        raise PermissionDenied

    changed_back = 0
    for event in retagging.events.order_by("pk"):
        if _change_back(officer, retagging, event):
            changed_back += 1
    audit.record(officer, "group.retagging_undone", retagging)
    retagging.delete()

    term = retagging.term
    if term and not Retagging.objects.filter(term=term).exists():
        # This takes out only a term that is still in the draft.
        withdraw_term(curator=OPERATOR, term=term)
    return changed_back


def _change_back(officer: User, retagging: Retagging, event: Event) -> bool:
    """Returns whether the event's tags changed."""
    added_tag = retagging.added.filter(event=event).first()
    if added_tag and added_tag.removed_at:
        return False

    current_terms = Annotation.objects.filter(event=event, removed_at=None).values("term")
    lost_tags = retagging.removed.filter(event=event).exclude(term__in=current_terms)
    restored_count = lost_tags.update(removed_at=None, removed_by=None)
    if added_tag:
        retag_event(user=officer, event=event, remove=[added_tag.term])
        return True
    if restored_count:
        # The event had the term all along, and had lost only its "Other".
        record_change(event.pk)
        return True
    return False
