"""Fields and choices that many forms use."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django import forms
from django.db.models import QuerySet

from pse_reporting.accounts.models import Role, Unit, User


def reviewers() -> QuerySet[User]:
    return User.objects.filter(is_active=True, grants__role__in=[Role.MANAGER, Role.OFFICER]).distinct()


class TextField(forms.CharField):
    def __init__(self, *, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LinesField(TextField):
    """A list, typed one item a line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, super().clean(value).splitlines()))))


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


def units_by_site(units: Iterable[Unit]) -> list[tuple[str, list[tuple[int, str]]]]:
    return [
        (site, [(u.pk, u.name) for u in at_site]) for site, at_site in groupby(units, lambda u: u.site.name)
    ]


def offer_units(field: Any, units: Any, blank: str | None = None) -> None:
    field.widget.choices = ([("", blank)] if blank else []) + units_by_site(units.select_related("site"))
