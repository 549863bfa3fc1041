"""Giving a group of events one term, in a step that can be taken back."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction

import ontology
from ontology import AxisKind
from ontology.text import fold
from pse_reporting.accounts.models import Role, User, today
from pse_reporting.accounts.permissions import OPERATOR, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.events.models import Annotation, Event
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import overseen_by, require_oversight
from pse_reporting.insights.missing_terms.grouping import TermChoice, is_catch_all
from pse_reporting.insights.models import Retagging
from pse_reporting.limits import EVENTS_A_RETAGGING
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.editing import add_term
from pse_reporting.taxonomy.models import Axis, Term


@transaction.atomic
def retag(*, officer: User, events: Collection[Event], choice: TermChoice) -> Retagging:
    """Give the events the chosen term. A new one is put into the curator's draft first."""
    require(officer, Permission.REVIEW)
    term = choice.term or _drafted_term(officer, choice.label, choice.parent)
    return retag_group(officer=officer, events=events, term=term)


@transaction.atomic
def retag_unless_done_already(*, officer: User, events: Collection[Event], choice: TermChoice) -> Retagging:
    """As `retag`, but one that would leave nothing to undo is refused, and not kept."""
    retagging = retag(officer=officer, events=events, choice=choice)
    if retagging.waiting:
        if _are_all_waiting_in_others(retagging):
            raise NothingChangedError("These events are waiting for this term already.")
    elif not retagging.added.exists() and not retagging.removed.exists():
        raise NothingChangedError("These events have this term already.")
    return retagging


@transaction.atomic
def retag_group(*, officer: User, events: Collection[Event], term: Term) -> Retagging:
    """The term replaces "Other". If it is only in the draft, that happens when it is published."""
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


def apply_waiting_retaggings() -> None:
    """Carry out those whose terms have been published, and drop those whose terms were discarded."""
    for retagging in Retagging.objects.filter(term=None).select_related("officer"):
        text = "A term that you drafted was discarded, so its events were not retagged."
        notify([retagging.officer], f"discarded {retagging.pk}", text, Link(Page.MISSING_TERMS))
        retagging.delete()

    ready = Retagging.objects.filter(waiting=True, term__published=True)
    for pk in ready.values_list("pk", flat=True):
        with transaction.atomic():
            # Another worker may have applied it, or an officer undone it, since it was listed.
            was_still_waiting = Retagging.objects.filter(pk=pk, waiting=True).update(waiting=False)
            if was_still_waiting:
                _apply(Retagging.objects.get(pk=pk))


def _drafted_term(officer: User, label: str, parent: Term | None) -> Term:
    """The draft's new term with this label, which is added if there is none."""
    axis = parent.axis if parent else _axis_for_what_went_wrong()
    for term in Term.everything.filter(axis=axis, published=False).exclude(draft=None):
        if term.draft and fold(term.draft["label"]) == fold(label):
            return term

    parent_codes = (parent.code,) if parent else ()
    # An officer is no curator, but the draft changes nothing until a curator publishes it.
    term = add_term(curator=OPERATOR, axis=axis, term=ontology.Term("", label, parent_codes))
    audit.record(officer, "term.drafted", term)
    curators = User.objects.with_role(Role.ADMINISTRATOR)
    text = "A safety officer has added a term to the draft."
    notify(curators, f"drafted {term.pk}", text, Link(Page.RELEASES))
    return term


def _axis_for_what_went_wrong() -> Axis:
    axes = catalogue().axes_of_kind(AxisKind.SUBJECT)
    if not axes:
        raise ValidationError("There is no axis for what went wrong. An administrator can add one.")
    return axes[0]


def _are_all_waiting_in_others(retagging: Retagging) -> bool:
    others = Retagging.objects.filter(term=retagging.term, waiting=True).exclude(pk=retagging.pk)
    return not retagging.events.exclude(pk__in=others.values("events")).exists()


def _apply(retagging: Retagging) -> None:
    """Change the events' tags, and remember which were added and removed."""
    taxonomy = catalogue()
    assert retagging.term_id
    term = taxonomy.current(retagging.term_id)
    if term.retired:
        retagging.delete()
        return

    rest_of_axis = [each for each in taxonomy.terms.values() if each.axis_id == term.axis_id and each != term]
    catch_alls = [each for each in rest_of_axis if is_catch_all(each)]
    # The officer may have lost sight of some of the events while the term was in the draft.
    events = overseen_by(retagging.officer, uncounted=True).filter(pk__in=retagging.events.all())
    tags = Annotation.objects.filter(event__in=events, removed_at=None)

    tags_before = set(tags.all())
    for event in events.order_by("pk"):
        retag_event(user=retagging.officer, event=event, add=[term], remove=catch_alls)
    tags_after = set(tags.all())
    retagging.added.set(tags_after - tags_before)
    retagging.removed.set(tags_before - tags_after)
