"""The sites, units and terms that come with an import.

Its events have them from the start. The report form offers them only once an administrator accepts them.
"""

from collections.abc import Collection, Iterable
from typing import TypeVar

from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from pse_reporting.accounts.models import Installation, Role, Site, Unit, User
from pse_reporting.accounts.organisation import save_setting
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.events.models import Batch
from pse_reporting.exchange.column_mapping.categories import Categories
from pse_reporting.exchange.column_mapping.mapping import PATH
from pse_reporting.exchange.column_mapping.places import UNKNOWN_UNIT, Place, Places
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.imports.relations import relations_to
from pse_reporting.exchange.models import Addition
from pse_reporting.insights.models import Edge
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.taxonomy.acceptance import accept_terms, add_unaccepted, remove_unaccepted
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

Row = TypeVar("Row", bound=Model)

_RELEASE_NOTE = "Categories from an import"
_NONE_WAITING = "None of these is waiting any more."
_ROWS_AN_INSERT = 500
_UNACCEPTED = Q(term__accepted=False) | Q(unit__is_open=False)


def add_terms(batch: Batch, categories_by_axis: Iterable[Categories]) -> None:
    """Store the terms that the file's categories need. They are not offered yet."""
    for categories in categories_by_axis:
        if categories.new_terms:
            terms = add_unaccepted(categories.axis.name, categories.new_terms.values())
            additions = [Addition(batch=batch, term=term) for term in terms]
            Addition.objects.bulk_create(additions, batch_size=_ROWS_AN_INSERT)


def add_units(batch: Batch, named: Iterable[Place]) -> dict[Place, Unit]:
    """Return the unit of each place. One that is new is stored, and is not offered yet."""

    def save(row: Site | Unit) -> None:
        if isinstance(row, Site):
            row.save()
            Addition.objects.create(batch=batch, site=row)
        else:
            row.is_open = False
            row.save()
            Addition.objects.create(batch=batch, unit=row, declined=row.name == UNKNOWN_UNIT)

    places = Places()
    return {place: places.unit_saved_by(save, place) for place in named}


def put_forward(reach: Reach, batch: Batch) -> None:
    """Ask the administrators about the batch's additions, or accept those of an administrator's own."""
    waiting = Addition.objects.filter(_UNACCEPTED, batch=batch, declined=False).select_related("unit", "term")
    if reach.administers:
        _accept(reach.actor, list(waiting))
        Addition.objects.filter(batch=batch).delete()
    elif waiting.exists():
        notify(
            User.objects.with_role(Role.ADMINISTRATOR),
            f"additions {batch.pk}",
            "An import has brought new units or terms. Please accept or decline them.",
            Link(Page.IMPORT_ADDITIONS),
        )


def unaccepted_additions() -> QuerySet[Addition]:
    """Those that wait, and those that were declined."""
    additions = Addition.objects.filter(_UNACCEPTED).exclude(batch__published=False)
    # That unit is a stand-in, which is never for the report form.
    additions = additions.exclude(unit__name=UNKNOWN_UNIT)
    return additions.select_related("unit__site", "term__axis")


def describe_addition(addition: Addition) -> str:
    """What it is, and where it would stand."""
    if addition.unit:
        return f"Unit: {addition.unit.site}{PATH}{addition.unit}"
    assert addition.term
    axis = addition.term.axis
    steps = catalogue().graph[axis.name].path(addition.term.code)
    path = PATH.join(step.label for step in steps)
    if axis.accepted:
        return f"Term of {axis.name}: {path}"
    return f"Term of the new axis {axis.name}: {path}"


@transaction.atomic
def accept_additions(*, administrator: Actor, ids: Collection[int]) -> int:
    """Put them on the report form, and return how many there were."""
    require(administrator, Permission.ADMINISTER)
    additions = list(unaccepted_additions().filter(pk__in=ids))
    if not additions:
        raise NothingChangedError(_NONE_WAITING)
    _accept(administrator, additions)
    Addition.objects.filter(pk__in=[addition.pk for addition in additions]).delete()
    return len(additions)


@transaction.atomic
def decline_additions(*, administrator: Actor, ids: Collection[int]) -> int:
    """Keep them off the report form, and return how many there were. They stay on the imported events."""
    require(administrator, Permission.ADMINISTER)
    declined = unaccepted_additions().filter(pk__in=ids, declined=False).update(declined=True)
    if not declined:
        raise NothingChangedError(_NONE_WAITING)
    audit.record(administrator, "additions.declined", Installation.current())
    return declined


def _accept(administrator: Actor, additions: list[Addition]) -> None:
    terms = [addition.term for addition in additions if addition.term]
    accept_terms(curator=administrator, terms=terms, note=_RELEASE_NOTE)
    for addition in additions:
        if addition.unit:
            addition.unit.is_open = True
            save_setting(administrator=administrator, row=addition.unit)


@transaction.atomic
def remove_abandoned_additions(batch_ids: Collection[int]) -> None:
    """Call this once the batches' events are gone. What something else has come to use stays, and waits."""
    Addition.objects.filter(batch__in=batch_ids).update(batch=None)
    abandoned = Addition.objects.filter(batch=None)
    terms = _unused(Term.everything.filter(pk__in=abandoned.values("term")))
    remove_unaccepted(list(terms.values_list("pk", flat=True)))
    _unused(Unit.objects.filter(pk__in=abandoned.values("unit"), is_open=False)).delete()
    _unused(Site.objects.filter(pk__in=abandoned.values("site"))).delete()


def _unused(rows: QuerySet[Row]) -> QuerySet[Row]:
    for relation in relations_to(rows.model):
        # The worker learns edges from the events, so an edge is no use of its own.
        if relation.related_model in (Addition, Edge):
            continue
        uses = relation.related_model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
        rows = rows.exclude(Exists(uses))
    return rows
