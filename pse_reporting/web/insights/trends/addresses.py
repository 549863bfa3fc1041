"""The addresses to which the marks of a chart lead."""

from collections.abc import Mapping
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from pse_reporting.insights.trends.queries import AddressOf


def narrowed_query(query: QueryDict | None, narrowing: Mapping[str, object]) -> str:
    """A page's query string with more filters in it. A term is added, and any other value replaces."""
    narrowed = dict(query.lists()) if query else {}
    for name, value in narrowing.items():
        earlier = narrowed.get(name, []) if name == "terms" else []
        narrowed[name] = [*earlier, str(value)]
    pairs = []
    for name, values in narrowed.items():
        if name != "page" and not is_picker_button(name) and values and values[-1]:
            pairs += [(name, value) for value in values]
    return urlencode(pairs)


def is_picker_button(name: str) -> bool:
    return name.endswith("-do")


def events_url(query: QueryDict | None, narrowing: Mapping[str, object]) -> str:
    return f"{reverse('events')}?{narrowed_query(query, narrowing)}"


def events_within(query: QueryDict | None = None) -> AddressOf:
    """What a chart's layout needs to address each mark's events, among those that the query chooses."""
    path = reverse("events")
    return lambda narrowing: f"{path}?{narrowed_query(query, narrowing)}"
