"""Undoing one merge, from what the releases remember of the time before it."""

from collections.abc import Iterator

from django.core.exceptions import ValidationError

import ontology
from ontology.merges import TermsByCode, unmerged
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Release


def with_merge_undone(drafted: ontology.Axis, code: str) -> ontology.Axis:
    """The axis as it is, unless the term is merged into another."""
    if not drafted.terms[code].replaced_by:
        return drafted
    try:
        return unmerged(drafted, code, history=_published_states(drafted.name))
    except ontology.TaxonomyError as error:
        raise ValidationError(f"{error} First undo the later move or merge of these terms.") from None


def _published_states(axis_name: str) -> Iterator[TermsByCode]:
    """The axis's terms after each release, oldest first. A release keeps only the way back from it."""
    published = catalogue().graph.get(axis_name)
    terms = dict(published.terms) if published else {}
    changes = []
    for release in Release.objects.filter(undo__has_key=axis_name).order_by("-pk").iterator():
        before = {fields["code"]: ontology.Term.of(fields) for fields in release.undo[axis_name]["terms"]}
        changes.append({code: terms[code] for code in before})
        terms |= before

    yield terms
    for change in reversed(changes):
        terms = terms | change
        yield terms
