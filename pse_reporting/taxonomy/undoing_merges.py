"""Undoing one merge, from what the releases remember of the time before it."""

import ontology
from ontology.merges import unmerged
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Release


def with_merge_undone(drafted: ontology.Axis, code: str) -> ontology.Axis:
    """The axis as it is, unless the term is merged into another."""
    if not drafted.terms[code].replaced_by:
        return drafted
    return unmerged(drafted, code, before_merge=_as_published_before_merge(drafted.name, code))


def _as_published_before_merge(axis_name: str, code: str) -> ontology.Axis:
    """The newest published state of the axis in which the term was not merged."""
    published = catalogue().graph.get(axis_name)
    terms = dict(published.terms) if published else {}
    for release in Release.objects.filter(undo__has_key=axis_name).order_by("-pk").iterator():
        if code not in terms or not terms[code].replaced_by:
            break
        for fields in release.undo[axis_name]["terms"]:
            terms[fields["code"]] = ontology.Term.of(fields)
    return ontology.Axis(axis_name, terms.values())
