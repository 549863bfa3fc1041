"""Fields and choices that many forms use."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import QuerySet

from pse_reporting.accounts.models import Role, Unit, User


def reviewers() -> QuerySet[User]:
    return User.objects.filter(is_active=True, grants__role__in=[Role.MANAGER, Role.OFFICER]).distinct()


class TextField(forms.CharField):
    """Text of several lines."""

    def __init__(self, *, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LinesField(TextField):
    """A list, typed one item a line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        """Blank lines and repeats are dropped."""
        lines = [line.strip() for line in super().clean(value).splitlines()]
        return list(dict.fromkeys(line for line in lines if line))


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


def units_by_site(units: Iterable[Unit]) -> list[tuple[str, list[tuple[int, str]]]]:
    """The units as choices, in a group for each site."""
    return _by_site((unit.site.name, unit.pk, unit.name) for unit in units)


def _by_site(units: Iterable[tuple[str, int, str]]) -> list[tuple[str, list[tuple[int, str]]]]:
    groups: dict[str, list[tuple[int, str]]] = {}
    for site_name, unit_id, name in units:
        groups.setdefault(site_name, []).append((unit_id, name))
    return list(groups.items())


def offer_units(field: Any, units: Any, blank: str | None = None) -> None:
    """Have a field list these units. `blank` is the label for choosing none."""
    choices: list[Any] = [("", blank)] if blank else []
    choices += _by_site(units.values_list("site__name", "pk", "name"))
    field.widget.choices = choices
