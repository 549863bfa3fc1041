"""The addresses to which the marks of a chart lead."""

from collections.abc import Mapping
from functools import partial

from django.http import QueryDict
from django.urls import reverse

from pse_reporting.insights.trends.queries import AddressOf


def narrowed_query(query: QueryDict | None, narrowing: Mapping[str, object]) -> str:
    """A page's query string with more filters in it. A term is added, and any other value replaces."""
    narrowed = query.copy() if query else QueryDict(mutable=True)
    for name, value in narrowing.items():
        if name == "terms":
            narrowed.appendlist(name, str(value))
        else:
            narrowed[name] = str(value)
    for name in list(narrowed):
        if name == "page" or is_picker_button(name) or not narrowed[name]:
            del narrowed[name]
    return narrowed.urlencode()


def is_picker_button(name: str) -> bool:
    return name.endswith("-do")


def events_url(query: QueryDict | None, narrowing: Mapping[str, object]) -> str:
    return f"{reverse('events')}?{narrowed_query(query, narrowing)}"


def events_within(query: QueryDict | None = None) -> AddressOf:
    """What a chart's layout needs to address each mark's events, among those that the query chooses."""
    return partial(events_url, query)
