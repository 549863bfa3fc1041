from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, replace

from django.core.exceptions import ValidationError
from django.db import transaction

import ontology
from ontology.text import fold, squash
from pse_reporting.accounts.actions import save_setting
from pse_reporting.accounts.models import Unit, today
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.models import Axis, Regrouping, Term
from pse_reporting.taxonomy.queries import TAXONOMY, TERM_FIELDS, Catalogue, catalogue

RESERVED_AXIS_NAMES = {"id", "occurredon", "narrative"}


@dataclass
class Revised:
    added: int = 0
    changed: int = 0


@transaction.atomic
def revise_taxonomy(*, curator: Actor, revise: Callable[[ontology.Taxonomy], ontology.Taxonomy]) -> Revised:
    """Store what `revise` makes of the current taxonomy. Every change goes through here; none deletes."""
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)  # two moves that are each fine could together make a loop
    before = catalogue()
    try:
        after = revise(before.graph)
    except ontology.TaxonomyError as error:
        raise ValidationError(str(error)) from None
    revised = Revised()
    changed_axes = [axis for axis in after.values() if axis is not before.graph.get(axis.name)]
    for axis in changed_axes:
        _store_axis(curator, axis, before, revised)
    counters.advance(TAXONOMY)
    for axis in changed_axes:
        if axis.name in before.graph:
            _note_regroupings(before.graph[axis.name], axis)
    return revised


def _store_axis(curator: Actor, axis: ontology.Axis, before: Catalogue, revised: Revised) -> None:
    if squash(axis.name) in RESERVED_AXIS_NAMES:
        raise ValidationError(f"An axis cannot be called “{axis.name}”: report files use that heading.")
    row, _ = Axis.objects.update_or_create(
        name=axis.name, defaults={"kind": axis.kind, "question": axis.question}
    )
    stored = before.graph[axis.name].terms if axis.name in before.graph else {}
    added = [Term(axis=row, **asdict(term)) for term in axis.terms.values() if term.code not in stored]
    changed = [
        Term(pk=before.ids[axis.name, term.code], axis=row, **asdict(term))
        for term in axis.terms.values()
        if stored.get(term.code, term) != term
    ]
    Term.objects.bulk_create(added, batch_size=500)
    for term in changed:
        term.save()
        old, new = asdict(stored[term.code]), asdict(axis.terms[term.code])
        audit.record(curator, "term.changed", term, [name for name in TERM_FIELDS if old[name] != new[name]])
    audit.record(curator, "axis.saved", row, ["terms"] if added else [])
    revised.added += len(added)
    revised.changed += len(changed)


def _note_regroupings(before: ontology.Axis, after: ontology.Axis) -> None:
    ids = catalogue().ids
    for code, old in before.terms.items():
        new = after.terms[code]
        if new.replaced_by != old.replaced_by:
            target = after.terms[after.current(code)].label
            description = f"“{new.label}” now counts as “{target}”."
        elif set(new.parents) != set(old.parents):
            parents = " and ".join(f"“{after.terms[parent].label}”" for parent in new.parents)
            description = f"“{new.label}” moved {f'under {parents}' if parents else 'to the top level'}."
        else:
            continue
        note = Regrouping.objects.create(day=today(), description=description)
        affected = (before.ancestors(code) ^ after.ancestors(code)) | {code}
        note.affects.set(ids[after.name, other] for other in affected)


def add_axis(*, curator: Actor, name: str, kind: ontology.AxisKind, question: str) -> None:
    def revise(taxonomy: ontology.Taxonomy) -> ontology.Taxonomy:
        if squash(name) in ("", *map(squash, taxonomy)):
            raise ValidationError({"name": "Give the axis a name that no other axis has."})
        return {**taxonomy, name: ontology.Axis(name, [], kind, question)}

    revise_taxonomy(curator=curator, revise=revise)


def edit_axis(*, curator: Actor, name: str, kind: ontology.AxisKind, question: str) -> None:
    revise_taxonomy(
        curator=curator,
        revise=lambda old: {**old, name: ontology.Axis(name, old[name].terms.values(), kind, question)},
    )


def add_term(*, curator: Actor, axis: Axis, term: ontology.Term) -> Term:
    def make(graph: ontology.Axis) -> ontology.Term:
        codes = set(map(fold, graph.terms))
        if fold(term.code) in codes or ";" in term.code:
            raise ValidationError({"code": "Choose a code that is not in use and has no “;”."})
        initials = "".join(word[0] for word in axis.name.upper().split() if word[0].isalnum())[:4]
        unused = (f"{initials}-{n}" for n in range(1, len(codes) + 2) if fold(f"{initials}-{n}") not in codes)
        return replace(term, code=term.code or next(unused))

    return _put_term(curator, axis, make)


def edit_term(*, curator: Actor, term: Term, edited: ontology.Term) -> None:
    """Change a term's wording or parents. Its code is for life."""

    def make(graph: ontology.Axis) -> ontology.Term:
        old = graph.terms[term.code]
        return replace(edited, code=old.code, retired=old.retired, replaced_by=old.replaced_by)

    _put_term(curator, term.axis, make)


def retire_term(*, curator: Actor, term: Term, replaced_by: Term | None = None) -> None:
    """Stop offering a term. Events keep it, and count under its replacement."""

    def make(graph: ontology.Axis) -> ontology.Term:
        if graph.offered_children(term.code):
            raise ValidationError("Move or retire the terms under this one first.")
        if replaced_by and replaced_by.axis_id != term.axis_id:
            raise ValidationError("The replacement must be on the same axis.")
        return replace(
            graph.terms[term.code], retired=True, replaced_by=replaced_by.code if replaced_by else ""
        )

    _put_term(curator, term.axis, make)


def restore_term(*, curator: Actor, term: Term) -> None:
    _put_term(
        curator, term.axis, lambda graph: replace(graph.terms[term.code], retired=False, replaced_by="")
    )


@transaction.atomic
def _put_term(curator: Actor, axis: Axis, make: Callable[[ontology.Axis], ontology.Term]) -> Term:
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)
    graph = catalogue().graph[axis.name]
    term = make(graph)
    if any(";" in item for item in (*term.synonyms, *term.solutions)):
        raise ValidationError("A synonym or solution cannot contain “;”, which separates lists in files.")
    is_new_label = term.code not in graph.terms or graph.terms[term.code].label != term.label
    if is_new_label and any(
        other.code != term.code and not other.retired for other in graph.named(term.label)
    ):
        raise ValidationError({"label": f"{axis.name} already has a term called “{term.label}”."})
    terms = [*graph.terms.values(), term]
    revise_taxonomy(
        curator=curator,
        revise=lambda old: {**old, axis.name: ontology.Axis(graph.name, terms, graph.kind, graph.question)},
    )
    return catalogue().term(axis.name, term.code)


@transaction.atomic
def save_unit(*, administrator: Actor, unit: Unit, terms: Collection[Term]) -> None:
    """Save a unit with the terms that its new events get."""
    save_setting(administrator=administrator, row=unit)
    unit.terms.set(terms)
