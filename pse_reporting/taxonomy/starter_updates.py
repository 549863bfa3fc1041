"""Bringing an installation what is new to it in the starter data, and nothing that it has removed."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from django.db import transaction

import ontology
from narrative.dictionary import starter_entries
from ontology.crosswalks import starter_crosswalks
from ontology.graph import FORMER_LABELS
from ontology.text import fold, squash
from pse_reporting.accounts.models import Installation, Role, User
from pse_reporting.accounts.permissions import OPERATOR, Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.jobs import counters
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.taxonomy.catalogue import TAXONOMY, catalogue, draft_catalogue
from pse_reporting.taxonomy.crosswalks import save_correspondences
from pse_reporting.taxonomy.dictionary import dictionary, save_entries
from pse_reporting.taxonomy.editing import unused_codes
from pse_reporting.taxonomy.models import ROWS_AN_INSERT, StarterItem
from pse_reporting.taxonomy.publishing import revise_taxonomy, with_axis

_Kind = StarterItem.Kind


@dataclass(frozen=True)
class OfferedTerm:
    """A starter term, as it ships, that the curator has yet to take or decline."""

    axis: str
    term: ontology.Term


@transaction.atomic
def add_new_starter_entries() -> None:
    """An entry is brought once, and never in the place of the hospital's own."""
    brought = settled(_Kind.ENTRY)
    new_entries = [entry for entry in starter_entries() if entry.written not in brought]
    if not new_entries:
        return
    own = {fold(entry.written) for entry in dictionary().entries if entry.written not in brought}
    save_entries(curator=OPERATOR, entries=[entry for entry in new_entries if fold(entry.written) not in own])
    settle(_Kind.ENTRY, [entry.written for entry in new_entries])


@transaction.atomic
def add_new_starter_synonyms() -> None:
    """A synonym is brought once, in a release that can be rolled back."""
    brought = settled(_Kind.SYNONYM)
    starter = ontology.starter_taxonomy()
    new_keys = set()
    for axis in starter.values():
        for term in axis.terms.values():
            new_keys |= {_synonym_key(term, synonym) for synonym in term.synonyms} - brought
    if not new_keys:
        return

    def revise(taxonomy: ontology.Taxonomy) -> ontology.Taxonomy:
        revised = dict(taxonomy)
        for name in starter.keys() & taxonomy.keys():
            revised[name] = _with_new_synonyms(taxonomy[name], starter[name], new_keys)
        return revised

    revise_taxonomy(curator=OPERATOR, revise=revise, note="New starter synonyms")
    settle(_Kind.SYNONYM, sorted(new_keys))


def _with_new_synonyms(axis: ontology.Axis, starter_axis: ontology.Axis, keys: set[str]) -> ontology.Axis:
    """A name that the hospital has given to any term of the axis is left where it is."""
    used_names = {squash(name) for term in axis.terms.values() for name in (term.label, *term.synonyms)}
    terms = []
    for term in axis.terms.values():
        starter_term = starter_axis.terms.get(term.code)
        label = term.label
        added = []
        if starter_term and is_still(starter_term, term):
            for synonym in starter_term.synonyms:
                if _synonym_key(term, synonym) in keys and squash(synonym) not in used_names:
                    added.append(synonym)
            if _awaits_plainer_label(term, keys) and squash(starter_term.label) not in used_names:
                added.append(term.label)
                label = starter_term.label
        terms.append(replace(term, label=label, synonyms=(*term.synonyms, *added)))
    return ontology.Axis(axis.name, terms, axis.kind, axis.question)


def _awaits_plainer_label(term: ontology.Term, new_keys: set[str]) -> bool:
    """It changes once, as its former label arrives as a synonym, so a curator can change it back."""
    return term.label == FORMER_LABELS.get(term.code) and _synonym_key(term, term.label) in new_keys


def is_still(starter_term: ontology.Term, term: ontology.Term) -> bool:
    """It may have been renamed, but the hospital may also have given its code to a term of its own."""
    has_same_definition = bool(term.definition) and term.definition == starter_term.definition
    return not term.retired and (term.label == starter_term.label or has_same_definition)


def _synonym_key(term: ontology.Term, synonym: str) -> str:
    return f"{term.code} {synonym}"


def offered_starter_terms() -> list[OfferedTerm]:
    """Only an axis that has grown from the starter's is offered any, and none whose label it has already."""
    settled_codes = settled(_Kind.TERM)
    published = catalogue().graph
    drafted = draft_catalogue().graph
    offered = []
    for name, starter_axis in ontology.starter_taxonomy().items():
        if name not in published or not _has_grown_from(starter_axis, published[name]):
            continue
        own_terms = [*published[name].terms.values(), *drafted[name].terms.values()]
        own_labels = {squash(term.label) for term in own_terms}
        for term in starter_axis.terms.values():
            if term.code not in settled_codes and squash(term.label) not in own_labels:
                offered.append(OfferedTerm(name, term))
    return offered


def tell_curators_of_starter_terms() -> None:
    offered = offered_starter_terms()
    if offered:
        notify(
            User.objects.with_role(Role.ADMINISTRATOR),
            f"starter terms {offered[-1].term.code}",
            "The upgrade has brought new starter terms. Please choose which to add.",
            Link(Page.RELEASES),
        )


def settle_starter_terms() -> None:
    """Offer none of today's starter terms again, even if one is later renamed."""
    axes = ontology.starter_taxonomy().values()
    settle(_Kind.TERM, [code for axis in axes for code in axis.terms])


@transaction.atomic
def take_starter_terms(*, curator: Actor, codes: Collection[str]) -> int:
    """Publish these offered terms with their crosswalks, and decline the rest. Returns how many it added."""
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)
    offered = offered_starter_terms()
    if not offered:
        raise NothingChangedError("No starter terms are waiting. Someone may have chosen already.")
    taken = [each for each in offered if each.term.code in codes]
    for name in dict.fromkeys(each.axis for each in taken):
        _publish(curator, name, [each.term for each in taken if each.axis == name])
    settle_starter_terms()
    audit.record(curator, "starter_terms.chosen", Installation.current())
    return len(taken)


def _publish(curator: Actor, axis_name: str, starter_terms: list[ontology.Term]) -> None:
    axis = catalogue().graph[axis_name]
    local_codes = _local_codes(axis_name, starter_terms)
    terms = list(axis.terms.values())
    for term in starter_terms:
        parents = _local_parents(term, axis, local_codes)
        terms.append(replace(term, code=local_codes[term.code], parents=parents))
    revise = with_axis(axis_name, terms, axis.kind, axis.question)
    revise_taxonomy(curator=curator, revise=revise, note="New starter terms")

    correspondences = [
        replace(correspondence, code=local_codes[correspondence.code])
        for correspondence in starter_crosswalks()
        if correspondence.axis == axis_name and correspondence.code in local_codes
    ]
    save_correspondences(curator=curator, correspondences=correspondences)


def _local_codes(axis_name: str, starter_terms: list[ontology.Term]) -> dict[str, str]:
    """A term keeps its starter code, unless the hospital has given that to a term of its own."""
    drafted = draft_catalogue().graph[axis_name]
    used_codes = {fold(code) for code in drafted.terms}
    spare_codes = unused_codes(drafted)
    local_codes = {}
    for term in starter_terms:
        local_codes[term.code] = next(spare_codes) if fold(term.code) in used_codes else term.code
    return local_codes


def _local_parents(term: ontology.Term, axis: ontology.Axis, local_codes: dict[str, str]) -> tuple[str, ...]:
    """A parent that was merged gives way to its replacement, and one that is missing is left out."""
    parents = []
    for code in term.parents:
        if code in local_codes:
            parents.append(local_codes[code])
        elif code in axis.terms:
            parents.append(axis.current(code))
    return tuple(dict.fromkeys(parents))


def _has_grown_from(starter_axis: ontology.Axis, axis: ontology.Axis) -> bool:
    """Whether it still has at least half of the starter's terms."""
    own = {(term.code, term.label) for term in axis.terms.values()}
    kept = [term for term in starter_axis.terms.values() if (term.code, term.label) in own]
    return 2 * len(kept) >= len(starter_axis.terms)


def settled(kind: StarterItem.Kind) -> set[str]:
    return set(StarterItem.objects.filter(kind=kind).values_list("key", flat=True))


def settle(kind: StarterItem.Kind, keys: Iterable[str]) -> None:
    rows = [StarterItem(kind=kind, key=key) for key in keys]
    StarterItem.objects.bulk_create(rows, batch_size=ROWS_AN_INSERT, ignore_conflicts=True)
