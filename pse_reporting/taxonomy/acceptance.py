"""Terms that come with imported reports. They count at once, and are offered once a curator accepts them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, replace

from django.core.exceptions import ValidationError
from django.db import transaction

import ontology
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.catalogue import DRAFT, TAXONOMY, catalogue, draft_catalogue
from pse_reporting.taxonomy.models import Axis, Release, Term
from pse_reporting.taxonomy.publishing import mark_accepted, revised_axes


@transaction.atomic
def add_unaccepted(axis_name: str, terms: Collection[ontology.Term]) -> list[Term]:
    """Store those of the terms that are new, and their axis if it is. Returns the terms that were added."""
    counters.lock(TAXONOMY)
    taxonomy = catalogue().graph
    axis = taxonomy.get(axis_name) or ontology.Axis(axis_name, [])
    new_terms = [term for term in terms if term.code not in axis.terms]
    all_terms = [*axis.terms.values(), *new_terms]
    revised_axes(taxonomy, lambda before: {**before, axis_name: ontology.Axis(axis_name, all_terms)})

    axis_row, _ = Axis.everything.get_or_create(name=axis_name, defaults={"accepted": False})
    drafted_codes = Term.everything.filter(axis=axis_row, published=False).values_list("code", flat=True)
    if not axis_row.published or {term.code for term in new_terms}.intersection(drafted_codes):
        raise ValidationError(
            f"The unpublished draft of the terms also adds to “{axis_name}”. "
            "An administrator must publish or discard that first."
        )
    rows = [Term(axis=axis_row, accepted=False, **asdict(term)) for term in new_terms]
    Term.everything.bulk_create(rows, batch_size=500)
    _announce_change()
    return rows


@transaction.atomic
def accept_terms(*, curator: Actor, terms: Collection[Term], note: str) -> None:
    """Offer them, with their axes and the terms above them, as a release that can be rolled back."""
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)
    known = catalogue()
    codes_by_axis = defaultdict(list)
    for term in terms:
        if term.pk in known.terms and term.pk not in known.accepted.terms:
            codes_by_axis[known.terms[term.pk].axis.name].append(term.code)
    if not codes_by_axis:
        return

    undo = {}
    added = 0
    for name, codes in codes_by_axis.items():
        axis = known.graph[name]
        accepted_codes = mark_accepted(axis, codes)
        as_retired = [asdict(replace(axis.terms[code], retired=True)) for code in accepted_codes]
        undo[name] = {"kind": axis.kind, "question": axis.question, "terms": as_retired}
        added += len(accepted_codes)
    release = Release.objects.create(
        curator_id=curator.pk, day=today(), note=note, undo=undo, added=added, changed=0
    )
    audit.record(curator, "taxonomy.released", release)
    _announce_change()


@transaction.atomic
def remove_unaccepted(term_ids: Collection[int]) -> None:
    """Delete those of these unused terms that were never accepted, and that no other term or draft needs."""
    counters.lock(TAXONOMY)
    doomed = set(term_ids)
    for known in (catalogue(), draft_catalogue()):
        for term in known.terms.values():
            if term.pk not in doomed or term.accepted or term.draft:
                needed = known.graph[term.axis.name].needed_by([term.code])
                doomed -= {known.ids[term.axis.name, code] for code in needed}
    if doomed:
        Term.everything.filter(pk__in=doomed).delete()
        Axis.everything.filter(accepted=False, draft__isnull=True, terms=None).delete()
        _announce_change()


def _announce_change() -> None:
    counters.advance(TAXONOMY)
    counters.advance(DRAFT)
