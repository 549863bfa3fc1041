"""An administrator marks the terms that always go to an officer. The starter's are its never events."""

from collections.abc import Collection

from django.db import transaction

import ontology
from ontology.taxonomy_csv import SAFETY_TARGET
from pse_reporting.accounts.models import Installation, Role, User
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.events.routes.marks import ids_of_marked_terms, is_about_safeguarding
from pse_reporting.events.routes.models import TermMark
from pse_reporting.jobs import counters
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.reviews.routes.rules import ROUTES
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

# The starter's terms for England's never events. The rest of that list, such as an overdose of insulin
# through an abbreviation, is a small part of a far commoner term, whose mark would swamp the officers.
_NEVER_EVENTS = (
    "ST60",  # Wrong site surgery
    "ST106",  # Wrong implant or prosthesis
    "ST61",  # Retained foreign object
    "ST24",  # Medication by the wrong route
    "ST102",  # Rails that do not collapse, and falls from windows
    "ST99",  # Entrapment in bed rails
    "ST100",  # Misplaced gastric tube
    "ST98",  # Scalding
)


def marked_terms() -> list[Term]:
    terms = catalogue().terms
    return [terms[term_id] for term_id in sorted(ids_of_marked_terms()) if term_id in terms]


def safeguarding_terms() -> list[Term]:
    """These go to an officer without being marked."""
    return [term for term in catalogue().terms.values() if not term.retired and is_about_safeguarding(term)]


@transaction.atomic
def save_marks(*, administrator: Actor, terms: Collection[Term]) -> None:
    """Afterwards these terms are marked, and no others."""
    require(administrator, Permission.ADMINISTER)
    marked = marked_terms()
    added = [term for term in dict.fromkeys(terms) if term not in marked]
    removed = [term for term in marked if term not in terms]
    if not (added or removed):
        raise NothingChangedError
    for term in [*added, *removed]:
        _set_mark(administrator, term, always_to_officer=term in added)
    if removed:
        text = "An administrator has taken a term off those that always go to an officer."
        link = Link(Page.AUDIT_LOG)
        notify(User.objects.with_role(Role.OFFICER), f"unmarked {counters.value(ROUTES)}", text, link)
    counters.advance(ROUTES)


def _set_mark(administrator: Actor, term: Term, *, always_to_officer: bool) -> None:
    TermMark.objects.update_or_create(term=term, defaults={"always_to_officer": always_to_officer})
    audit.record(administrator, "term.marked" if always_to_officer else "term.unmarked", term)


def offered_starter_marks() -> list[Term]:
    """The never events that nobody has marked or declined.

    A term is known by its label or its definition, since one that came with an upgrade may have a new code.
    """
    starter_terms = ontology.starter_taxonomy()[SAFETY_TARGET].terms
    labels = {starter_terms[code].label for code in _NEVER_EVENTS}
    definitions = {starter_terms[code].definition for code in _NEVER_EVENTS}
    settled_ids = set(TermMark.objects.values_list("term", flat=True))
    offered = []
    for term in catalogue().accepted.terms.values():
        is_never_event = term.label in labels or term.definition in definitions
        if is_never_event and not term.retired and term.pk not in settled_ids:
            offered.append(term)
    return offered


@transaction.atomic
def take_starter_marks(*, administrator: Actor, terms: Collection[Term]) -> int:
    """Mark these offered terms, and decline the rest. Returns how many it marked."""
    require(administrator, Permission.ADMINISTER)
    counters.advance(ROUTES)
    offered = offered_starter_marks()
    if not offered:
        raise NothingChangedError("No starter marks are waiting. Someone may have chosen already.")
    for term in offered:
        if term in terms:
            _set_mark(administrator, term, always_to_officer=True)
        else:
            TermMark.objects.create(term=term, always_to_officer=False)
    audit.record(administrator, "starter_marks.chosen", Installation.current())
    return len(set(offered) & set(terms))


def mark_never_events(administrator: Actor) -> None:
    """For an installation that has just been given the starter taxonomy."""
    offered = offered_starter_marks()
    if offered:
        take_starter_marks(administrator=administrator, terms=offered)


def tell_administrators_of_starter_marks() -> None:
    offered = offered_starter_marks()
    if offered:
        notify(
            User.objects.with_role(Role.ADMINISTRATOR),
            f"starter marks {offered[-1].code}",
            "Never events can now go to an officer whatever their harm. Please choose which terms to mark.",
            Link(Page.RELEASES),
        )
