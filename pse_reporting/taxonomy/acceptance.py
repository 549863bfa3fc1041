"""Terms that come with imported reports. They count at once, and are offered once a curator accepts them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, replace

from django.core.exceptions import ValidationError
from django.db import transaction

import ontology
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.catalogue import TAXONOMY, announce_change, catalogue, draft_catalogue
from pse_reporting.taxonomy.models import ROWS_AN_INSERT, Axis, Term
from pse_reporting.taxonomy.publishing import (
    mark_accepted,
    record_release,
    revised_axes,
    undo_entry,
    with_axis,
)


@transaction.atomic
def add_unaccepted(axis_name: str, terms: Collection[ontology.Term]) -> list[Term]:
    """Store those of the terms that are new, and their axis if it is. Returns the terms that were added."""
    counters.lock(TAXONOMY)
    taxonomy = catalogue().graph
    axis = taxonomy.get(axis_name) or ontology.Axis(axis_name, [])
    new_terms = [term for term in terms if term.code not in axis.terms]
    all_terms = [*axis.terms.values(), *new_terms]
    revised_axes(taxonomy, with_axis(axis_name, all_terms, axis.kind, axis.question))  # only as a check

    axis_row, _ = Axis.everything.get_or_create(name=axis_name, defaults={"accepted": False})
    _refuse_clash_with_draft(axis_row, new_terms)
    rows = [Term(axis=axis_row, accepted=False, **asdict(term)) for term in new_terms]
    Term.everything.bulk_create(rows, batch_size=ROWS_AN_INSERT)
    announce_change()
    return rows


def _refuse_clash_with_draft(axis: Axis, new_terms: Collection[ontology.Term]) -> None:
    new_codes = {term.code for term in new_terms}
    drafted_codes = Term.everything.filter(axis=axis, published=False).values_list("code", flat=True)
    if not axis.published or new_codes.intersection(drafted_codes):
        raise ValidationError(
            f"The unpublished draft of the terms also adds to “{axis.name}”. "
            "An administrator must publish or discard that first."
        )


@transaction.atomic
def accept_terms(*, curator: Actor, terms: Collection[Term], note: str) -> None:
    """Offer them, with their axes and the terms above them, as a release that can be rolled back."""
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)
    codes_by_axis = _unaccepted_codes_by_axis(terms)
    if not codes_by_axis:
        return

    taxonomy = catalogue().graph
    undo = {}
    added = 0
    for name, codes in codes_by_axis.items():
        axis = taxonomy[name]
        accepted_codes = mark_accepted(axis, codes)
        as_retired = [replace(axis.terms[code], retired=True) for code in accepted_codes]
        undo[name] = undo_entry(axis, as_retired)
        added += len(accepted_codes)
    record_release(curator, note=note, undo=undo, added=added, changed=0)


def _unaccepted_codes_by_axis(terms: Collection[Term]) -> dict[str, list[str]]:
    known = catalogue()
    codes_by_axis = defaultdict(list)
    for term in terms:
        if term.pk in known.terms and term.pk not in known.accepted.terms:
            axis = known.terms[term.pk].axis
            codes_by_axis[axis.name].append(term.code)
    return codes_by_axis


@transaction.atomic
def remove_unaccepted(term_ids: Collection[int]) -> None:
    """Delete those of these unused terms that were never accepted, and that no other term or draft needs."""
    counters.lock(TAXONOMY)
    removable_ids = set(term_ids)
    for known in (catalogue(), draft_catalogue()):
        for term in known.terms.values():
            stays = term.pk not in removable_ids or term.accepted or term.draft
            if stays:
                needed_codes = known.graph[term.axis.name].needed_by([term.code])
                removable_ids -= {known.ids[term.axis.name, code] for code in needed_codes}
    if removable_ids:
        Term.everything.filter(pk__in=removable_ids).delete()
        Axis.everything.filter(accepted=False, draft__isnull=True, terms=None).delete()
        announce_change()
