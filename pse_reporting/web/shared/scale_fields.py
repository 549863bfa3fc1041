"""Fields that offer the hospital's own harm levels and risk matrix."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join

from pse_reporting.events.scales.queries import Step, scales


class HarmRadios(forms.RadioSelect):
    """Each level has its definition under its name."""

    def create_option(self, name: str, value: Any, label: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        level = scales().harm.get(value)
        if level:
            label = format_html('{} <small class="d-block">{}</small>', label, level.meaning)
        return super().create_option(name, value, label, *args, **kwargs)


def harm_definitions() -> str:
    """Help for a list that has no room for them beside each level."""
    defined = [(level.name, level.meaning) for level in scales().harm.values()]
    return format_html_join("", '<span class="d-block"><b>{}:</b> {}</span>', defined)


def offer_steps(field: Any, steps: Mapping[str, Step], stored: str) -> None:
    """A stored grade stays on offer after the matrix has shrunk, so that saving the form keeps it."""
    offered = [(grade, step.name) for grade, step in steps.items() if step.offered or grade == stored]
    field.choices = [("", "Not set"), *offered]
