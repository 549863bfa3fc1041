"""Adding, editing, merging, splitting and retiring terms and axes. Each edit goes into the draft."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

import ontology
from ontology.graph import MAX_LABEL_LENGTH
from ontology.merges import merged
from ontology.text import fold, squash
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.catalogue import DRAFT, TAXONOMY, as_value, draft_catalogue
from pse_reporting.taxonomy.drafting import revise_draft
from pse_reporting.taxonomy.models import Axis, Term
from pse_reporting.taxonomy.publishing import with_axis
from pse_reporting.taxonomy.undoing_merges import with_merge_undone

_FEWEST_PARTS_OF_A_SPLIT = 2
_MOST_INITIALS_IN_A_CODE = 4


@transaction.atomic
def add_axis(*, curator: Actor, name: str, kind: ontology.AxisKind, question: str) -> None:
    taken_names = {squash(taken) for taken in _lock_draft(curator)}
    if not squash(name) or squash(name) in taken_names:
        raise ValidationError({"name": "Give the axis a name that no other axis has."})
    revise_draft(curator=curator, revise=with_axis(name, [], kind, question))


@transaction.atomic
def edit_axis(*, curator: Actor, name: str, kind: ontology.AxisKind, question: str) -> None:
    terms = _lock_draft(curator)[name].terms.values()
    revise_draft(curator=curator, revise=with_axis(name, terms, kind, question))


@transaction.atomic
def add_term(*, curator: Actor, axis: Axis, term: ontology.Term) -> Term:
    """A term that has no code is given one."""
    graph = _lock_draft(curator)[axis.name]
    if fold(term.code) in _folded_codes(graph) or ";" in term.code:
        raise ValidationError({"code": "Choose a code that is not in use and has no “;”."})
    code = term.code or next(unused_codes(graph))
    _put_terms(curator, graph, [replace(term, code=code)])
    return draft_catalogue().term(axis.name, code)


@transaction.atomic
def withdraw_term(*, curator: Actor, term: Term) -> None:
    """Take a new term out of the draft, unless it has been published or built on."""
    others = _lock_draft(curator)[term.axis.name].terms.values()
    is_built_on = any(term.code in other.parents or term.code == other.replaced_by for other in others)
    if not is_built_on:
        Term.everything.filter(pk=term.pk, published=False).delete()
        counters.advance(DRAFT)


@transaction.atomic
def edit_term(*, curator: Actor, term: Term, edited: ontology.Term) -> None:
    """Change a term's wording or parents. Its code is for life."""
    graph = _lock_draft(curator)[term.axis.name]
    old = graph.terms[term.code]
    new = replace(edited, code=old.code, retired=old.retired, replaced_by=old.replaced_by)
    _put_terms(curator, graph, [new])


def term_with(term: Term, changes: Mapping[str, Any]) -> ontology.Term:
    """What the term would be with these fields changed. It is for `edit_term`, and stores nothing."""
    changes = dict(changes)
    axis = changes.pop("axis", term.axis)
    code = changes.pop("code", term.code)
    if axis != term.axis or code != term.code:
        raise ValidationError("A term's axis and code never change.")
    return ontology.Term.of({**asdict(as_value(term)), **changes})


@transaction.atomic
def retire_term(*, curator: Actor, term: Term, replaced_by: Term | None = None) -> None:
    """Stop offering a term. With a replacement it is a merge: its events, names and children go there."""
    _lock_draft(curator)

    def retired(drafted: ontology.Axis) -> ontology.Axis:
        graph = with_merge_undone(drafted, term.code)
        if replaced_by is not None:
            _refuse_unfit_replacement(graph, term, replaced_by)
            return merged(graph, term.code, into=replaced_by.code)
        if graph.offered_children(term.code):
            raise ValidationError("Move or retire the terms under this one first.")
        return graph.with_terms([replace(graph.terms[term.code], retired=True)])

    _revise_axis(curator, term.axis.name, retired)


def _refuse_unfit_replacement(graph: ontology.Axis, term: Term, replacement: Term) -> None:
    if replacement.axis_id != term.axis_id or term.code in graph.ancestors(replacement.code):
        raise ValidationError("Merge it into another term on the same axis, which is not under it.")
    target = graph.terms[replacement.code]
    if target.retired:
        raise ValidationError(f"“{target.label}” has been retired. Merge it into a term that is offered.")


@transaction.atomic
def split_term(*, curator: Actor, term: Term, labels: Sequence[str]) -> None:
    """Offer new terms in its place. They stay under it, so its old events and its count carry on."""
    graph = _lock_draft(curator)[term.axis.name]
    has_repeats = len({fold(label) for label in labels}) < len(labels)
    if len(labels) < _FEWEST_PARTS_OF_A_SPLIT or has_repeats:
        raise ValidationError({"labels": "Give at least two new terms, each once."})
    if any(len(label) > MAX_LABEL_LENGTH for label in labels):
        raise ValidationError({"labels": f"A label can have at most {MAX_LABEL_LENGTH} characters."})
    old = graph.terms[term.code]
    if old.replaced_by:
        raise ValidationError(f"“{old.label}” has been merged into another term. Offer it again first.")
    codes = unused_codes(graph)
    parts = [ontology.Term(next(codes), label, parents=(old.code,), hint=old.hint) for label in labels]
    _put_terms(curator, graph, [replace(old, retired=True), *parts])


@transaction.atomic
def restore_term(*, curator: Actor, term: Term) -> None:
    """Offer a retired or merged term again. A merged one gets back its events, names and children."""
    _lock_draft(curator)

    def restored(drafted: ontology.Axis) -> ontology.Axis:
        graph = with_merge_undone(drafted, term.code)
        return graph.with_terms([replace(graph.terms[term.code], retired=False)])

    _revise_axis(curator, term.axis.name, restored)


def _lock_draft(curator: Actor) -> ontology.Taxonomy:
    """Every edit starts here. The draft that it returns cannot change until the transaction ends."""
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)
    return draft_catalogue().graph


def _folded_codes(graph: ontology.Axis) -> set[str]:
    return {fold(code) for code in graph.terms}


def unused_codes(graph: ontology.Axis) -> Iterator[str]:
    """The axis's initials and a number: ST-1, ST-2 and so on, for “Safety target”."""
    used_codes = _folded_codes(graph)
    for number in count(1):
        code = f"{_initials_of(graph)}-{number}"
        if fold(code) not in used_codes:
            yield code


def is_made_up(code: str, graph: ontology.Axis) -> bool:
    """Whether it is like those of `unused_codes`, which mean something else in every installation."""
    initials, _dash, number = code.upper().rpartition("-")
    return initials == _initials_of(graph) and number.isdigit()


def _initials_of(graph: ontology.Axis) -> str:
    initials = "".join(word[0] for word in graph.name.upper().split() if word[0].isalnum())
    return initials[:_MOST_INITIALS_IN_A_CODE]


def _put_terms(curator: Actor, graph: ontology.Axis, terms: list[ontology.Term]) -> None:
    """Each is added to the draft, or takes the place of the term with its code."""
    for term in terms:
        _refuse_semicolons(term)
        _refuse_taken_label(graph, term)
    _revise_axis(curator, graph.name, lambda drafted: drafted.with_terms(terms))


def _revise_axis(curator: Actor, name: str, revise: Callable[[ontology.Axis], ontology.Axis]) -> None:
    revise_draft(curator=curator, revise=lambda drafted: {**drafted, name: revise(drafted[name])})


def _refuse_semicolons(term: ontology.Term) -> None:
    if any(";" in item for item in (*term.synonyms, *term.solutions)):
        raise ValidationError("A synonym or solution cannot contain “;”, which separates lists in files.")


def _refuse_taken_label(graph: ontology.Axis, term: ontology.Term) -> None:
    """A term may keep a label that it already shares, as terms from a file can."""
    old = graph.terms.get(term.code)
    if old and old.label == term.label:
        return
    for other in graph.named(term.label):
        if other.code != term.code and not other.retired:
            raise ValidationError({"label": f"{graph.name} already has a term called “{term.label}”."})
