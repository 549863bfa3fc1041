"""The order, tabs and chips that an address asks of a table."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar

from django import forms
from django.db.models import F, Model, QuerySet
from django.http import HttpRequest
from django.utils.formats import date_format

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Chip:
    label: str
    url_without_it: str


@dataclass(frozen=True)
class StateTab:
    label: str
    url: str
    is_here: bool
    count: int


def sorted_as_asked(request: HttpRequest, rows: QuerySet[Row], columns: Mapping[str, str]) -> QuerySet[Row]:
    """`columns` gives the field for each key of a `sort_heading`. An unknown key leaves the order alone."""
    asked = request.GET.get("sort", "")
    field = columns.get(asked.removeprefix("-"))
    if field is None:
        return rows
    direction = F(field).desc if asked.startswith("-") else F(field).asc
    return rows.order_by(direction(nulls_last=True), "-pk")


def state_tabs(request: HttpRequest, labels: Mapping[str, str], counts: Mapping[str, int]) -> list[StateTab]:
    """Each sets `state`, and keeps the rest of the filter."""
    current = request.GET.get("state", "")
    return [
        StateTab(label, _address_with(request, "state", state), state == current, counts.get(state, 0))
        for state, label in labels.items()
    ]


def chips_of(request: HttpRequest, form: forms.Form, *, tabbed_states: Collection[str]) -> list[Chip]:
    """One for each condition of a checked form, except a state that its tab shows."""
    chips = []
    for name, value in form.cleaned_data.items():
        if value and not (name == "state" and value in tabbed_states):
            label = f"{form[name].label}: {_in_words(form.fields[name], value)}"
            chips.append(Chip(label, _address_with(request, name, "")))
    return chips


def _in_words(field: forms.Field, value: object) -> str:
    if isinstance(value, date):
        return date_format(value, "j M Y")
    if isinstance(value, Model):
        return str(value)
    choices: Iterable[tuple[Any, Any]] = getattr(field, "choices", ())
    return str(dict(choices).get(value, value))


def _address_with(request: HttpRequest, name: str, value: str) -> str:
    """It goes back to the first page. A field's parts, such as "owner-name", go with the field."""
    query = request.GET.copy()
    for key in request.GET:
        if key.partition("-")[0] in (name, "page") or not query[key]:
            del query[key]
    if value:
        query[name] = value
    return f"{request.path}?{query.urlencode()}" if query else request.path
