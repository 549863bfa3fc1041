"""Giving a group of events one term in a step that can be taken back."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet

import ontology
from ontology import AxisKind
from ontology.text import fold
from pse_reporting.accounts.models import Role, User, today
from pse_reporting.accounts.permissions import OPERATOR, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Annotation, Event
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import overseen_by, require_oversight
from pse_reporting.insights.missing_terms.grouping import is_catch_all
from pse_reporting.insights.models import Retagging
from pse_reporting.limits import EVENTS_A_RETAGGING
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.drafting import add_term, withdraw_term
from pse_reporting.taxonomy.models import Term


def retaggings_visible_to(user: User) -> QuerySet[Retagging]:
    hidden = Retagging.events.through.objects.exclude(event__in=overseen_by(user, uncounted=True))
    return (
        Retagging.objects.exclude(pk__in=hidden.values("retagging"))
        .exclude(term=None)
        .select_related("term", "officer")
    )


@transaction.atomic
def retag_group(*, officer: User, events: Collection[Event], term: Term) -> Retagging:
    """The term replaces "Other". If it is only a draft, that happens when it is published."""
    require(officer, Permission.REVIEW)
    if not 1 <= len(events) <= EVENTS_A_RETAGGING:
        raise ValidationError(f"Choose 1 to {EVENTS_A_RETAGGING} events.")
    if term.axis.kind != AxisKind.SUBJECT:
        raise ValidationError("Choose a term for what went wrong.")
    for event in events:
        require_oversight(officer, event)
    retagging = Retagging.objects.create(officer=officer, day=today(), term=term, waiting=not term.published)
    retagging.events.set(events)
    audit.record(officer, "group.retagged", retagging)
    if term.published:
        _apply(retagging)
    return retagging


@transaction.atomic
def retag_with_new_term(
    *, officer: User, events: Collection[Event], label: str, parent: Term | None
) -> Retagging:
    require(officer, Permission.REVIEW)
    axis = parent.axis if parent else next(iter(catalogue().axes_of_kind(AxisKind.SUBJECT)), None)
    if axis is None:
        raise ValidationError("There is no axis for what went wrong. An administrator can add one.")
    for drafted in Term.everything.filter(axis=axis, published=False).exclude(draft=None):
        if drafted.draft and fold(drafted.draft["label"]) == fold(label):
            return retag_group(officer=officer, events=events, term=drafted)
    # An officer is no curator, but a draft changes nothing until a curator publishes it.
    term = add_term(
        curator=OPERATOR, axis=axis, term=ontology.Term("", label, (parent.code,) if parent else ())
    )
    audit.record(officer, "term.drafted", term)
    curators = User.objects.with_role(Role.ADMINISTRATOR)
    notify(
        curators, f"drafted {term.pk}", "A safety officer has added a term to the draft.", Link(Page.RELEASES)
    )
    return retag_group(officer=officer, events=events, term=term)


def require_effect(retagging: Retagging) -> None:
    """Call it in the transaction that made the retagging, so that one with nothing to undo is not kept."""
    if retagging.waiting:
        others = Retagging.objects.filter(term=retagging.term, waiting=True).exclude(pk=retagging.pk)
        if not retagging.events.exclude(pk__in=others.values("events")).exists():
            raise NothingChangedError("These events are waiting for this term already.")
    elif not retagging.added.exists() and not retagging.removed.exists():
        raise NothingChangedError("These events have this term already.")


def apply_waiting_retaggings() -> None:
    for lost in Retagging.objects.filter(term=None).select_related("officer"):
        text = "A term that you drafted was discarded, so its events were not retagged."
        notify([lost.officer], f"discarded {lost.pk}", text, Link(Page.MISSING_TERMS))
        lost.delete()
    for pk in Retagging.objects.filter(waiting=True, term__published=True).values_list("pk", flat=True):
        with transaction.atomic():
            if Retagging.objects.filter(pk=pk, waiting=True).update(waiting=False):
                _apply(Retagging.objects.get(pk=pk))


def _apply(retagging: Retagging) -> None:
    terms = catalogue()
    assert retagging.term_id
    term = terms.current(retagging.term_id)
    if term.retired:
        retagging.delete()
        return
    events = (
        overseen_by(retagging.officer, uncounted=True).filter(pk__in=retagging.events.all()).order_by("pk")
    )
    current = Annotation.objects.filter(event__in=events, removed_at=None)
    before = set(current.all())
    vague = [
        own
        for own in terms.terms.values()
        if own.axis_id == term.axis_id and own != term and is_catch_all(own)
    ]
    for event in events:
        retag_event(user=retagging.officer, event=event, add=[term], remove=vague)
    after = set(current.all())
    retagging.added.set(after - before)
    retagging.removed.set(before - after)


@transaction.atomic
def undo_retagging(*, officer: User, retagging: Retagging) -> int:
    """Returns how many events it changed back. Tags that anyone has changed since are left as they are."""
    require(officer, Permission.REVIEW)
    if not retaggings_visible_to(officer).filter(pk=retagging.pk).exists():
        raise PermissionDenied
    restored = [_change_back(officer, retagging, event) for event in retagging.events.order_by("pk")]
    audit.record(officer, "group.retagging_undone", retagging)
    retagging.delete()
    if retagging.term and not Retagging.objects.filter(term=retagging.term).exists():
        withdraw_term(curator=OPERATOR, term=retagging.term)
    return sum(restored)


def _change_back(officer: User, retagging: Retagging, event: Event) -> bool:
    added = retagging.added.filter(event=event).first()
    if added and added.removed_at:
        return False
    current = Annotation.objects.filter(event=event, removed_at=None)
    lost = retagging.removed.filter(event=event).exclude(term__in=current.values("term"))
    restored = lost.update(removed_at=None, removed_by=None)
    if added:
        retag_event(user=officer, event=event, remove=[added.term])
    elif restored:  # it had the term all along, and lost only its "Other"
        record_change(event.pk)
    return bool(added or restored)
