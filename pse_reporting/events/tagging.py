"""Correcting an event's tags."""

from collections.abc import Collection, Sized

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.events.changes import record_change
from pse_reporting.events.linking import derive_facts, lock_with_linked, make_restrictions_last
from pse_reporting.events.models import Annotation, Event, Source
from pse_reporting.events.visibility import require_sight
from pse_reporting.limits import TERMS_AN_EVENT
from pse_reporting.taxonomy.models import Term


def check_term_count(terms: Sized) -> None:
    if len(terms) > TERMS_AN_EVENT:
        raise ValidationError(f"Choose at most {TERMS_AN_EVENT} terms.")


@transaction.atomic
def retag_event(
    *, user: User, event: Event, add: Collection[Term] = (), remove: Collection[Term] = ()
) -> bool:
    """Takes the difference and not the whole set, so two reviewers do not undo each other's work.

    Returns whether any tag was added or removed.
    """
    require_sight(user, event)
    lock_with_linked(Event.objects.filter(pk=event.pk))
    event.refresh_from_db()
    now = timezone.now()
    current = Annotation.objects.filter(event=event, removed_at=None)
    removed = [annotation.term for annotation in current.filter(term__in=remove).select_related("term")]
    current.filter(term__in=remove).update(removed_by=user, removed_at=now)
    kept = set(current.values_list("term", flat=True))
    added = [term for term in dict.fromkeys(add) if term.pk not in kept]
    check_term_count([*kept, *added])
    if retired := [term.label for term in added if term.retired]:
        raise ValidationError(f"“{retired[0]}” has been retired. Choose another term.")
    Annotation.objects.bulk_create(
        Annotation(event=event, term=term, source=Source.REVIEWER, added_by=user, added_at=now)
        for term in added
    )
    if added or removed:
        said = [
            f"{verb} {', '.join(map(str, terms))}."
            for verb, terms in (("Tagged", added), ("Untagged", removed))
            if terms
        ]
        audit.record(user, "event.retagged", event, detail=" ".join(said))
        make_restrictions_last(event)
        derive_facts(event.counted_as)
        record_change(*{event.pk, event.counted_as.pk})
    return bool(added or removed)
