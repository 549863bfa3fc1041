"""Which rows belong to which events, as their models declare."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet

from pse_reporting import declare
from pse_reporting.audit import log as audit
from pse_reporting.audit.models import Detail
from pse_reporting.declare import Content
from pse_reporting.events.models import Event

# What a person wrote, and that together with all that is copied or made from it.
WRITTEN = (Content.PERSONAL, Content.PUBLISHED)
PRIVATE = (*WRITTEN, Content.COPIED, Content.DERIVED)


def models_holding(*contents: Content) -> list[type[Model]]:
    """The lowest app's first, so that an event's reports come before its reviews."""
    lowest_first = reversed(list(apps.get_app_configs()))
    models = chain.from_iterable(app.get_models() for app in lowest_first)
    return [model for model in models if declare.fields_holding(model, *contents)]


def is_published(model: type[Model]) -> bool:
    return bool(declare.fields_holding(model, Content.PUBLISHED))


def rows_of(events: Collection[Event], *contents: Content) -> Iterator[QuerySet[Any]]:
    """The events' own rows, a model at a time."""
    ids = [event.pk for event in events]
    for model in models_holding(*contents):
        path = declare.event_path(model)
        if path:
            yield _rows(model, path.lookups, ids)


def rows_about(events: Collection[Event], *contents: Content) -> Iterator[QuerySet[Any]]:
    """Their own rows, and other events' rows that tell of them."""
    ids = [event.pk for event in events]
    for model in models_holding(*contents):
        if declare.event_path(model):
            yield _rows(model, _lookups(model), ids)


def rows_of_no_event(*contents: Content) -> Iterator[QuerySet[Any]]:
    for model in models_holding(*contents):
        path = declare.event_path(model)
        if model is Detail:  # every other detail is the history of some row, and goes with that row
            yield logged_searches()
        elif not path:
            yield private_rows(model)
        elif path.or_else:
            standing_alone = private_rows(model).filter(**dict.fromkeys(path.lookups))
            yield standing_alone
            yield history_of(standing_alone)


def logged_searches() -> QuerySet[Detail]:
    return Detail.objects.filter(entry__verb=audit.SEARCHED)


def history_of(rows: QuerySet[Any]) -> QuerySet[Detail]:
    keys = [str(pk) for pk in rows.values_list("pk", flat=True)]
    return Detail.objects.filter(entry__subject_type=rows.model._meta.label_lower, entry__subject_id__in=keys)


def events_behind(row: Model) -> list[Event]:
    """All that the row belongs to or tells of. A line of history is about the same events as its subject."""
    if isinstance(row, Detail):
        subject_model = apps.get_model(row.entry.subject_type)
        return events_behind(subject_model(pk=row.entry.subject_id))
    stored = type(row)._base_manager.filter(pk=row.pk)
    ids: list[int] = []
    for lookup in _lookups(type(row)):
        ids += stored.values_list(lookup, flat=True)
    return list(Event.objects.filter(pk__in=ids).order_by("pk"))


def _lookups(model: type[Model]) -> list[str]:
    path = declare.event_path(model)
    if path is None:
        return []
    if path.also_about is None:
        return path.lookups
    return [*path.lookups, path.also_about]


def _rows(model: type[Model], lookups: Iterable[str], event_ids: Collection[int]) -> QuerySet[Any]:
    # The rows are chosen by id, since a join can repeat a row, and cannot always be locked.
    ids: set[Any] = set()
    for lookup in lookups:
        rows = model._base_manager.filter(**{f"{lookup}__in": event_ids})
        ids.update(rows.values_list("pk", flat=True))
    return private_rows(model).filter(pk__in=ids)


def private_rows(model: type[Model]) -> QuerySet[Any]:
    """All the model's rows, unless a field is declared personal only in some of them."""
    rows = model._base_manager.order_by("pk")
    for field in declare.text_fields(model):
        declaration = declare.declaration_of(field)
        if declaration and declaration.only_if:
            rows = rows.filter(declaration.only_if)
    return rows
