"""The curator's draft. Nothing here reaches the form, the counts or the matching until it is published."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from django.core.exceptions import ValidationError
from django.db import transaction
from django.template.defaultfilters import pluralize

import ontology
from ontology.formats import parse_taxonomy
from ontology.tables import Source
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError, confirm
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.catalogue import DRAFT, TAXONOMY, catalogue, draft_catalogue
from pse_reporting.taxonomy.models import ROWS_AN_INSERT, Axis, Term
from pse_reporting.taxonomy.publishing import (
    Revise,
    changed_terms,
    has_same_settings,
    lock_if_unchanged,
    revise_taxonomy,
    revised_axes,
)


@transaction.atomic
def revise_draft(*, curator: Actor, revise: Revise) -> None:
    """Keep what `revise` makes of the drafted taxonomy, without publishing it."""
    require(curator, Permission.CURATE)
    counters.lock(TAXONOMY)
    drafted = draft_catalogue().graph
    published = catalogue().graph
    for axis in revised_axes(drafted, revise):
        published_axis = published.get(axis.name)
        axis_row = _store_axis(axis, published_axis)
        _store_terms(axis_row, changed_terms(drafted.get(axis.name), axis), published_axis)
        audit.record(curator, "draft.changed", axis_row)
    counters.advance(DRAFT)


def _store_axis(axis: ontology.Axis, published_axis: ontology.Axis | None) -> Axis:
    row, _ = Axis.everything.get_or_create(name=axis.name, defaults={"published": False})
    if has_same_settings(published_axis, axis):
        row.draft = None
    else:
        row.draft = {"kind": axis.kind, "question": axis.question}
    row.save()
    return row


def _store_terms(axis_row: Axis, terms: list[ontology.Term], published_axis: ontology.Axis | None) -> None:
    """A new term gets an unpublished row. In a row that is there already, only `draft` changes."""
    published_terms = published_axis.terms if published_axis else {}
    rows = []
    for term in terms:
        is_as_published = published_terms.get(term.code) == term
        draft = None if is_as_published else asdict(term)
        rows.append(Term(axis=axis_row, code=term.code, published=False, draft=draft))
    Term.everything.bulk_create(
        rows,
        batch_size=ROWS_AN_INSERT,
        update_conflicts=True,
        unique_fields=["axis", "code"],
        update_fields=["draft"],
    )


def load_into_draft(*, curator: Actor, data: Source, file_name: str, axis_name: str | None) -> None:
    """Add a taxonomy file's terms to the draft. With no `axis_name`, the file names its axes."""
    require(curator, Permission.CURATE)
    revise_draft(curator=curator, revise=parse_taxonomy(data, axis_name, file_name))


def has_draft() -> bool:
    return Term.everything.exclude(draft=None).exists() or Axis.everything.exclude(draft=None).exists()


@transaction.atomic
def publish_draft(*, curator: Actor, note: str = "", version: int | None = None) -> None:
    lock_if_unchanged(version)
    drafted = draft_catalogue().graph
    revise_taxonomy(curator=curator, revise=lambda _: drafted, note=note)
    _clear_draft(curator)


@transaction.atomic
def discard_draft(*, curator: Actor, version: int | None = None, confirmed: bool = False) -> None:
    require(curator, Permission.CURATE)
    lock_if_unchanged(version)
    if not has_draft():
        raise NothingChangedError("There is no draft to discard.")
    terms = Term.everything.exclude(draft=None).count()
    axes = Axis.everything.exclude(draft=None).count()
    confirm(
        "This deletes every unpublished change, whoever made it, and cannot be undone. "
        f"The draft has changes to {terms:,} term{pluralize(terms)} "
        f"and {axes:,} {pluralize(axes, 'axis,axes')}.",
        confirmed=confirmed,
    )
    _clear_draft(curator)


def _clear_draft(curator: Actor) -> None:
    for model in (Term, Axis):
        model.everything.filter(published=False).delete()
        model.everything.exclude(draft=None).update(draft=None)
    audit.record(curator, "draft.cleared", Installation.current())
    counters.advance(DRAFT)


@contextmanager
def released_at_once(curator: Actor) -> Iterator[None]:
    """Publish the edits that are made inside it. It refuses if someone's draft would go out with them."""
    with transaction.atomic():
        counters.lock(TAXONOMY)
        if has_draft():
            raise ValidationError("A draft is waiting. Publish or discard it first.")
        yield
        publish_draft(curator=curator)
