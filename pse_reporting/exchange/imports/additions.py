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
from pse_reporting.exchange.column_mapping.places import UNKNOWN_UNIT, Place, Places
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.imports.relations import relations_to
from pse_reporting.exchange.models import Addition
from pse_reporting.insights.models import Edge
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify
from pse_reporting.taxonomy.acceptance import accept_terms, add_unaccepted, remove_unaccepted
from pse_reporting.taxonomy.models import Term

Row = TypeVar("Row", bound=Model)

_RELEASE_NOTE = "Categories from an import"
_UNACCEPTED = Q(term__accepted=False) | Q(unit__is_open=False)


def add_terms(batch: Batch, categories: Iterable[Categories]) -> None:
    for each in categories:
        if each.new_terms:
            terms = add_unaccepted(each.axis.name, each.new_terms.values())
            Addition.objects.bulk_create((Addition(batch=batch, term=term) for term in terms), batch_size=500)


def add_units(batch: Batch, named: Iterable[Place]) -> dict[Place, Unit]:
    """The unit of each place. One that is new is not offered."""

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
    """As the batch is published. An administrator's own import needs nobody else's word."""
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
    additions = additions.exclude(unit__name=UNKNOWN_UNIT)  # a stand-in, which is never for the report form
    return additions.select_related("unit__site", "term__axis")


@transaction.atomic
def accept_additions(*, administrator: Actor, ids: Collection[int]) -> int:
    require(administrator, Permission.ADMINISTER)
    additions = list(unaccepted_additions().filter(pk__in=ids))
    if not additions:
        raise NothingChangedError("None of these is waiting any more.")
    _accept(administrator, additions)
    Addition.objects.filter(pk__in=[addition.pk for addition in additions]).delete()
    return len(additions)


@transaction.atomic
def decline_additions(*, administrator: Actor, ids: Collection[int]) -> int:
    """They stay on the imported events, and off the report form."""
    require(administrator, Permission.ADMINISTER)
    declined = unaccepted_additions().filter(pk__in=ids, declined=False).update(declined=True)
    if not declined:
        raise NothingChangedError("None of these is waiting any more.")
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
    """Once the events of these batches are gone. What something else has come to use stays, and waits."""
    Addition.objects.filter(batch__in=batch_ids).update(batch=None)
    abandoned = Addition.objects.filter(batch=None)
    terms = _unused(Term.everything.filter(pk__in=abandoned.values("term")))
    remove_unaccepted(list(terms.values_list("pk", flat=True)))
    _unused(Unit.objects.filter(pk__in=abandoned.values("unit"), is_open=False)).delete()
    _unused(Site.objects.filter(pk__in=abandoned.values("site"))).delete()


def _unused(rows: QuerySet[Row]) -> QuerySet[Row]:
    for relation in relations_to(rows.model):
        if relation.related_model not in (Addition, Edge):  # the worker learns edges from the events
            users = relation.related_model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            rows = rows.exclude(Exists(users))
    return rows
