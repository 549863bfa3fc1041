"""The choices of a list or of a group of ticks.

Django draws each with two templates, which for 200 units takes longer than the rest of a page.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

register = template.Library()

Choice = Mapping[str, Any]  # as a widget's `create_option` makes it


@register.filter
def in_groups(
    optgroups: Iterable[tuple[str | None, list[Choice], int]],
) -> list[tuple[str | None, list[Choice]]]:
    """Django gives each choice that has no group one of its own. Here, such neighbours share one."""
    groups: list[tuple[str | None, list[Choice]]] = []
    for name, choices, _ in optgroups:
        if name or not groups or groups[-1][0]:
            groups.append((name, []))
        groups[-1][1].extend(choices)
    return groups


@register.simple_tag
def options(choices: Iterable[Choice]) -> SafeString:
    return SafeString("\n".join(map(_option, choices)))


@register.simple_tag
def labelled_inputs(choices: Iterable[Choice]) -> SafeString:
    return SafeString("\n".join(map(_labelled_input, choices)))


def _option(choice: Choice) -> str:
    attributes = _attributes({"value": str(choice["value"]), **choice["attrs"]})
    return f"<option {attributes}>{conditional_escape(choice['label'])}</option>"


def _labelled_input(choice: Choice) -> str:
    own = {"type": choice["type"], "name": choice["name"], "value": str(choice["value"])}
    box = f"<input {_attributes({**own, **choice['attrs']})}>"
    return f'<label class="choice">{box} <span>{conditional_escape(choice["label"])}</span></label>'


def _attributes(values: Mapping[str, Any]) -> str:
    written = []
    for name, value in values.items():
        if value is True:
            written.append(name)
        elif value is not False:
            written.append(f'{name}="{conditional_escape(value)}"')
    return " ".join(written)
