"""Publishing the taxonomy. Every change is a release that can be rolled back, and none deletes a term."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

import ontology
from ontology.merges import with_children_of_merged_terms_moved
from ontology.text import squash
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import EditConflictError
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.catalogue import (
    TAXONOMY,
    TERM_FIELDS,
    announce_change,
    catalogue,
    draft_catalogue,
    draft_version,
)
from pse_reporting.taxonomy.models import ROWS_AN_INSERT, Axis, Release, Term
from pse_reporting.taxonomy.regroupings import note_regroupings

RESERVED_AXIS_NAMES = {"id", "occurredon", "narrative"}

# A revision takes a taxonomy and returns the changed one. An axis that it leaves alone stays the same object.
Revise = Callable[[ontology.Taxonomy], ontology.Taxonomy]


@dataclass
class Revised:
    """How many terms a release added, and how many it changed."""

    added: int = 0
    changed: int = 0


def with_axis(name: str, terms: Iterable[ontology.Term], kind: ontology.AxisKind, question: str) -> Revise:
    """The revision that adds this axis, or puts it in the place of the one with its name."""

    def revise(taxonomy: ontology.Taxonomy) -> ontology.Taxonomy:
        return {**taxonomy, name: ontology.Axis(name, terms, kind, question)}

    return revise


def revised_axes(before: ontology.Taxonomy, revise: Revise) -> list[ontology.Axis]:
    """The axes that the revision adds or touches. One that would break the taxonomy is refused."""
    try:
        after = revise(before)
        touched = [axis for axis in after.values() if axis is not before.get(axis.name)]
        axes = [with_children_of_merged_terms_moved(axis) for axis in touched]
    except ontology.TaxonomyError as error:
        raise ValidationError(str(error)) from None
    for name in after:
        if squash(name) in RESERVED_AXIS_NAMES:
            raise ValidationError(f"An axis cannot be called “{name}”: report files use that heading.")
    return axes


def changed_terms(before: ontology.Axis | None, after: ontology.Axis) -> list[ontology.Term]:
    """Those that are new or different."""
    old_terms = before.terms if before else {}
    return [term for term in after.terms.values() if old_terms.get(term.code) != term]


def has_same_settings(before: ontology.Axis | None, after: ontology.Axis) -> bool:
    """Whether the axis itself, apart from its terms, is as it was."""
    return before is not None and before.kind == after.kind and before.question == after.question


@transaction.atomic
def revise_taxonomy(*, curator: Actor, revise: Revise, note: str = "") -> Revised:
    """Publish what `revise` makes of the current taxonomy."""
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)  # two moves that are each fine could together make a loop
    before = catalogue().graph
    axes = revised_axes(before, revise)

    revised = Revised()
    undo = {}
    for axis in axes:
        terms = changed_terms(before.get(axis.name), axis)
        if not terms and has_same_settings(before.get(axis.name), axis):
            continue
        _store(axis, terms)
        old_axis = before.get(axis.name) or ontology.Axis(axis.name, [], axis.kind, axis.question)
        undo[axis.name] = undo_entry(old_axis, [_when_undone(term, old_axis) for term in terms])
        changed = sum(term.code in old_axis.terms for term in terms)
        revised.changed += changed
        revised.added += len(terms) - changed
    if not undo:
        return revised

    record_release(curator, note=note, undo=undo, added=revised.added, changed=revised.changed)
    _refuse_clash_with_draft()
    for axis in axes:
        if axis.name in before:
            note_regroupings(before[axis.name], axis)
    return revised


def _store(axis: ontology.Axis, terms: list[ontology.Term]) -> None:
    axis_row, _ = Axis.everything.update_or_create(
        name=axis.name, defaults={"kind": axis.kind, "question": axis.question, "published": True}
    )
    changeable_fields = [name for name in TERM_FIELDS if name != "code"]
    Term.everything.bulk_create(
        [Term(axis=axis_row, **asdict(term)) for term in terms],
        batch_size=ROWS_AN_INSERT,
        update_conflicts=True,
        unique_fields=["axis", "code"],
        update_fields=[*changeable_fields, "published"],
    )
    mark_accepted(axis, [term.code for term in terms])


def _when_undone(term: ontology.Term, old_axis: ontology.Axis) -> ontology.Term:
    """Undoing an addition retires the term, since events may have used it meanwhile."""
    return old_axis.terms.get(term.code) or replace(term, retired=True)


def _refuse_clash_with_draft() -> None:
    """The draft lies over the release, and the two together must still be a sound graph."""
    try:
        draft_catalogue()
    except ontology.TaxonomyError as error:
        raise ValidationError(
            f"This clashes with the unpublished draft. Publish or discard that first. {error}"
        ) from None


def undo_entry(axis: ontology.Axis, terms: Collection[ontology.Term]) -> dict[str, Any]:
    """What `Release.undo` keeps for one axis: the settings and the terms that a roll-back restores."""
    return {"kind": axis.kind, "question": axis.question, "terms": [asdict(term) for term in terms]}


def record_release(curator: Actor, *, note: str, undo: dict[str, Any], added: int, changed: int) -> None:
    release = Release.objects.create(
        curator_id=curator.pk, day=today(), note=note, undo=undo, added=added, changed=changed
    )
    audit.record(curator, "taxonomy.released", release)
    announce_change()


def mark_accepted(axis: ontology.Axis, codes: Collection[str]) -> list[str]:
    """Accept the axis, these terms and all that they need. Returns the codes that were not accepted yet."""
    Axis.objects.filter(name=axis.name).update(accepted=True)
    needed_codes = axis.needed_by(codes)
    unaccepted = Term.objects.filter(axis__name=axis.name, accepted=False)
    newly_accepted = [term for term in unaccepted if term.code in needed_codes]
    Term.objects.filter(pk__in=[term.pk for term in newly_accepted]).update(accepted=True)
    return [term.code for term in newly_accepted]


def lock_if_unchanged(version: int | None) -> None:
    """Lock the taxonomy, and refuse if it has changed since the curator saw this `draft_version`."""
    counters.lock(TAXONOMY)
    if version is not None and version != draft_version():
        raise EditConflictError("This page now shows their changes. Check them, then choose again.")
