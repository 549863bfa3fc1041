"""Correcting an event's tags."""

from collections.abc import Collection, Mapping, Sized
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.events.changes import record_change
from pse_reporting.events.linking import derive_facts, lock_with_linked, make_restrictions_last
from pse_reporting.events.models import Annotation, Event, Source
from pse_reporting.events.priority import priority
from pse_reporting.events.routes.marks import marked_among, note_marked_terms
from pse_reporting.events.visibility import require_sight, scope_of
from pse_reporting.limits import TERMS_AN_EVENT
from pse_reporting.taxonomy.catalogue import catalogue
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
    removed = _remove_tags(user, event, remove, now)
    added = _add_tags(user, event, add, now)
    if not (added or removed):
        return False
    audit.record(user, "event.retagged", event, detail=_retagging_in_words(added, removed))
    _lift_overruled_mark(user, event, [*added, *removed])
    _flag_marked_terms(user, event, marked_among(added))
    make_restrictions_last(event)
    derive_facts(event.counted_as)
    record_change(*{event.pk, event.counted_as.pk})
    return True


def confirm_suggested_tags(*, officer: User, ticked: Mapping[Event, list[Term]]) -> int:
    """A term that was retired after it was suggested is passed over. Returns how many events were tagged."""
    tagged = 0
    for event, terms in ticked.items():
        usable = [term for term in terms if not term.retired]
        if usable:
            retag_event(user=officer, event=event, add=usable[:TERMS_AN_EVENT])
            tagged += 1
    return tagged


def _lift_overruled_mark(user: User, event: Event, retagged: list[Term]) -> None:
    """An officer who retags the marked term's axis has weighed it. Nobody else can take a mark off."""
    marked_term = event.marked_term
    if marked_term is None or all(term.axis_id != marked_term.axis_id for term in retagged):
        return
    if scope_of(user).oversees(event):
        terms = catalogue().terms
        still_marked = marked_among(terms[term_id] for term_id in event.term_ids())
        event.marked_term = still_marked[0] if still_marked else None
        event.priority = priority(event)
        event.save(update_fields=["marked_term", "priority"])


def _flag_marked_terms(user: User, event: Event, marked: list[Term]) -> None:
    """An officer who adds the tag has seen the concern. Anyone else's tag waits for one."""
    if not marked:
        return
    scope = scope_of(user)
    for flagged in {event, event.counted_as}:
        note_marked_terms(flagged, marked)
        if not scope.oversees(flagged):
            flagged.awaits_officer = True
        flagged.priority = priority(flagged)
        flagged.save(update_fields=["marked_term", "safeguarding_concern", "awaits_officer", "priority"])


def _remove_tags(user: User, event: Event, terms: Collection[Term], now: datetime) -> list[Term]:
    tags = Annotation.objects.filter(event=event, removed_at=None, term__in=terms)
    removed = [tag.term for tag in tags.select_related("term")]
    tags.update(removed_by=user, removed_at=now)
    return removed


def _add_tags(user: User, event: Event, terms: Collection[Term], now: datetime) -> list[Term]:
    present_ids = set(Annotation.objects.filter(event=event, removed_at=None).values_list("term", flat=True))
    added = [term for term in dict.fromkeys(terms) if term.pk not in present_ids]
    check_term_count([*present_ids, *added])
    for term in added:
        if term.retired:
            raise ValidationError(f"“{term.label}” has been retired. Choose another term.")
    Annotation.objects.bulk_create(
        Annotation(event=event, term=term, source=Source.REVIEWER, added_by=user, added_at=now)
        for term in added
    )
    return added


def _retagging_in_words(added: list[Term], removed: list[Term]) -> str:
    sentences = []
    if added:
        sentences.append(f"Tagged {', '.join(map(str, added))}.")
    if removed:
        sentences.append(f"Untagged {', '.join(map(str, removed))}.")
    return " ".join(sentences)
