"""The addresses to which the marks of a chart lead."""

from collections.abc import Iterator, Mapping
from functools import cache
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from pse_reporting.insights.trends.queries import AddressOf


def narrowed_query(query: QueryDict | None, narrowing: Mapping[str, object]) -> str:
    """A page's query string with more filters in it. A term is added, and any other value replaces."""
    return "&".join(map(_encoded, _narrowed(query, narrowing)))


def _narrowed(query: QueryDict | None, narrowing: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    values_by_name = dict(query.lists()) if query else {}
    for name, value in narrowing.items():
        earlier = values_by_name.get(name, []) if name == "terms" else []
        values_by_name[name] = [*earlier, str(value)]
    for name, values in values_by_name.items():
        if values and values[-1] and name != "page" and not is_picker_button(name):
            for value in values:
                yield name, value


def _encoded(parameter: tuple[str, str]) -> str:
    return urlencode([parameter])


def is_picker_button(name: str) -> bool:
    return name.endswith("-do")


def events_url(query: QueryDict | None, narrowing: Mapping[str, object]) -> str:
    return f"{reverse('events')}?{narrowed_query(query, narrowing)}"


def events_within(query: QueryDict | None = None) -> AddressOf:
    """What a chart's layout needs to address each mark's events, among those that the query chooses."""
    path = reverse("events")
    encoded = cache(_encoded)  # A heat map has thousands of addresses, made of the same few parameters.
    return lambda narrowing: f"{path}?{'&'.join(map(encoded, _narrowed(query, narrowing)))}"
