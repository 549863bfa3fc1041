"""Publishing the taxonomy. Every change is a release that can be rolled back, and none deletes a term."""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

import ontology
from ontology.text import squash
from pse_reporting.accounts.models import Unit, today
from pse_reporting.accounts.organisation import save_setting
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import EditConflictError, NothingChangedError
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.catalogue import DRAFT, TAXONOMY, catalogue, draft_catalogue
from pse_reporting.taxonomy.models import Axis, Regrouping, Release, Term

RESERVED_AXIS_NAMES = {"id", "occurredon", "narrative"}
Revise = Callable[[ontology.Taxonomy], ontology.Taxonomy]


@dataclass
class Revised:
    added: int = 0
    changed: int = 0


def revised_axes(before: ontology.Taxonomy, revise: Revise) -> list[ontology.Axis]:
    try:
        after = revise(before)
    except ontology.TaxonomyError as error:
        raise ValidationError(str(error)) from None
    if reserved := [name for name in after if squash(name) in RESERVED_AXIS_NAMES]:
        raise ValidationError(f"An axis cannot be called “{reserved[0]}”: report files use that heading.")
    return [axis for axis in after.values() if axis is not before.get(axis.name)]


@transaction.atomic
def revise_taxonomy(*, curator: Actor, revise: Revise, note: str = "") -> Revised:
    """Publish what `revise` makes of the current taxonomy."""
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)  # two moves that are each fine could together make a loop
    before = catalogue().graph
    axes, revised, undo = revised_axes(before, revise), Revised(), dict[str, Any]()
    for axis in axes:
        old = before.get(axis.name) or ontology.Axis(axis.name, [], axis.kind, axis.question)
        terms = [term for term in axis.terms.values() if old.terms.get(term.code) != term]
        if terms or axis.name not in before or (old.kind, old.question) != (axis.kind, axis.question):
            _store(axis, terms)
            # Undoing an addition retires the term, since events may have used it meanwhile.
            was = [asdict(old.terms.get(term.code) or replace(term, retired=True)) for term in terms]
            undo[axis.name] = {"kind": old.kind, "question": old.question, "terms": was}
            revised.changed += (changed := sum(term.code in old.terms for term in terms))
            revised.added += len(terms) - changed
    if undo:
        release = Release.objects.create(
            curator_id=curator.pk, day=today(), note=note, undo=undo, **asdict(revised)
        )
        audit.record(curator, "taxonomy.released", release)
        counters.advance(TAXONOMY)
        counters.advance(DRAFT)
        try:
            draft_catalogue()
        except ontology.TaxonomyError as error:
            raise ValidationError(
                f"This clashes with the unpublished draft. Publish or discard that first. {error}"
            ) from None
        for axis in axes:
            if axis.name in before:
                _note_regroupings(before[axis.name], axis)
    return revised


def _store(axis: ontology.Axis, terms: list[ontology.Term]) -> None:
    row, _ = Axis.everything.update_or_create(
        name=axis.name, defaults={"kind": axis.kind, "question": axis.question, "published": True}
    )
    Term.everything.bulk_create(
        (Term(axis=row, **asdict(term)) for term in terms),
        batch_size=500,
        update_conflicts=True,
        unique_fields=["axis", "code"],
        update_fields=[*(name for name in asdict(ontology.Term("", "")) if name != "code"), "published"],
    )
    mark_accepted(axis, [term.code for term in terms])


def mark_accepted(axis: ontology.Axis, codes: Collection[str]) -> list[str]:
    """Accept the axis, these terms and all that they need. Returns the codes that were not accepted yet."""
    Axis.objects.filter(name=axis.name).update(accepted=True)
    needed = axis.needed_by(codes)
    unaccepted = Term.objects.filter(axis__name=axis.name, accepted=False)
    rows = [term for term in unaccepted if term.code in needed]
    Term.objects.filter(pk__in=[term.pk for term in rows]).update(accepted=True)
    return [term.code for term in rows]


def regrouping_of(before: ontology.Axis, after: ontology.Axis, code: str) -> str:
    """How a change alters what the term's events count under, if it does."""
    old, new = before.terms[code], after.terms[code]
    if new.replaced_by != old.replaced_by:
        return f"“{new.label}” now counts as “{after.terms[after.current(code)].label}”."
    if set(new.parents) != set(old.parents):
        parents = " and ".join(f"“{after.terms[parent].label}”" for parent in new.parents)
        return f"“{new.label}” moved {f'under {parents}' if parents else 'to the top level'}."
    if new.label != old.label:
        return f"“{old.label}” is now called “{new.label}”."
    return (
        f"“{new.label}” is no longer offered, so its count will fall."
        if new.retired and not old.retired
        else ""
    )


def _note_regroupings(before: ontology.Axis, after: ontology.Axis) -> None:
    ids, day = catalogue().ids, today()
    for code in before.terms:
        if description := regrouping_of(before, after, code):
            note = Regrouping.objects.create(day=day, description=description)
            note.affects.set(
                ids[after.name, other] for other in (before.ancestors(code) ^ after.ancestors(code)) | {code}
            )


def hold_as_seen(version: int | None) -> None:
    """Lock the taxonomy. `version` is that of the draft and releases that the curator looked over."""
    counters.lock(TAXONOMY)
    if version not in (None, counters.value(DRAFT)):
        raise EditConflictError("This page now shows their changes. Check them, then choose again.")


@transaction.atomic
def roll_back(*, curator: Actor, release: Release, version: int | None = None) -> None:
    """Undo this release and all later ones, as a new release."""
    hold_as_seen(version)
    if Term.everything.exclude(draft=None).exists():  # it would bring back what it was made from
        raise ValidationError("Publish or discard the draft first.")

    def revise(taxonomy: ontology.Taxonomy) -> ontology.Taxonomy:
        terms, options = {name: dict(axis.terms) for name, axis in taxonomy.items()}, {}
        for later in Release.objects.filter(pk__gte=release.pk).order_by("-pk"):
            for name, was in later.undo.items():
                terms[name] |= {fields["code"]: ontology.Term.of(fields) for fields in was["terms"]}
                options[name] = ontology.AxisKind(was["kind"]), was["question"]
        return {
            **taxonomy,
            **{name: ontology.Axis(name, terms[name].values(), *own) for name, own in options.items()},
        }

    before = counters.value(TAXONOMY)
    revise_taxonomy(curator=curator, revise=revise, note=f"Rolled back to before release {release.pk}")
    if counters.value(TAXONOMY) == before:
        raise NothingChangedError(f"The terms are already as they were before release {release.pk}.")


@transaction.atomic
def save_unit(*, administrator: Actor, unit: Unit, terms: Collection[Term]) -> None:
    """Save a unit with the terms that its new events get."""
    save_setting(administrator=administrator, row=unit)
    unit.terms.set(terms)
