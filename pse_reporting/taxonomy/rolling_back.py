"""Undoing releases, which is itself a new release."""

from django.core.exceptions import ValidationError
from django.db import transaction

import ontology
from pse_reporting.accounts.permissions import Actor
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.catalogue import TAXONOMY
from pse_reporting.taxonomy.drafting import has_draft
from pse_reporting.taxonomy.models import Release
from pse_reporting.taxonomy.publishing import lock_if_unchanged, revise_taxonomy


@transaction.atomic
def roll_back(*, curator: Actor, release: Release, version: int | None = None) -> None:
    """Undo this release and all later ones, as a new release."""
    lock_if_unchanged(version)
    # A drafted term or axis is a whole copy, so publishing it later would bring back what is rolled back now.
    if has_draft():
        raise ValidationError("Publish or discard the draft first.")
    changes_before = counters.value(TAXONOMY)
    revise_taxonomy(
        curator=curator,
        revise=lambda taxonomy: _as_it_was_before(release, taxonomy),
        note=f"Rolled back to before release {release.pk}",
    )
    if counters.value(TAXONOMY) == changes_before:
        raise NothingChangedError(f"The terms are already as they were before release {release.pk}.")


def _as_it_was_before(release: Release, taxonomy: ontology.Taxonomy) -> ontology.Taxonomy:
    """The releases are undone from the newest back, so the oldest has the last word."""
    terms_by_axis = {name: dict(axis.terms) for name, axis in taxonomy.items()}
    oldest_entries = {}
    for undone in Release.objects.filter(pk__gte=release.pk).order_by("-pk"):
        for name, entry in undone.undo.items():
            oldest_entries[name] = entry
            for fields in entry["terms"]:
                terms_by_axis[name][fields["code"]] = ontology.Term.of(fields)

    restored = dict(taxonomy)
    for name, entry in oldest_entries.items():
        kind = ontology.AxisKind(entry["kind"])
        restored[name] = ontology.Axis(name, terms_by_axis[name].values(), kind, entry["question"])
    return restored
