"""The forms for choosing a file, mapping its columns, and deciding on what imports have added."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from pse_reporting.exchange.column_mapping.queries import AXIS, IGNORE, KEEP, UNDER, Mapping
from pse_reporting.exchange.imports.queries import ColumnsPreview, describe_addition
from pse_reporting.exchange.models import Addition
from pse_reporting.exchange.spreadsheets.queries import FIELDS, DateOrder
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.table_files import EncodingField

# These choices are the form's own, and a mapping says the same in another way.
_GROWING_AXIS = "new:"
_SUB_CATEGORY = "sub"


class FileForm(Form):
    file = forms.FileField(label="A CSV, TSV or Excel file", error_messages={"required": "Choose a file."})


class EncodingForm(Form):
    encoding = EncodingField()


class PreviewedColumn(NamedTuple):
    field: forms.BoundField
    samples: list[str]


class ColumnsForm(Form):
    """It has a choice of role for each column of the file."""

    date_order = forms.ChoiceField(
        label="In a date such as 03/04/2025, which comes first?",
        choices=[
            ("", "Tell from the file, and ask if it is unclear"),
            (DateOrder.DAY_FIRST.value, "The day"),
            (DateOrder.MONTH_FIRST.value, "The month"),
            (DateOrder.YEAR_FIRST.value, "The year, as in 25-04-03"),
        ],
        required=False,
    )

    def __init__(self, preview: ColumnsPreview, data: QueryDict | None) -> None:
        super().__init__(data, initial={"date_order": preview.mapping.date_order})
        self._preview = preview
        self._headings = list(preview.mapping.columns)
        axes = list(catalogue().graph)
        for position, heading in enumerate(self._headings):
            self.fields[_field_name(position)] = _role_field(heading, preview.mapping, axes)

    def previewed_columns(self) -> list[PreviewedColumn]:
        return [
            PreviewedColumn(self[_field_name(position)], self._preview.samples[heading])
            for position, heading in enumerate(self._headings)
        ]

    def chosen_mapping(self) -> Mapping:
        roles = []
        growing = []
        for position in range(len(self._headings)):
            choice = self.cleaned_data[_field_name(position)]
            if choice.startswith(_GROWING_AXIS):
                axis = choice.removeprefix(_GROWING_AXIS)
                growing.append(axis)
                roles.append(AXIS + axis)
            else:
                roles.append(choice)
        for position, role in enumerate(roles):
            if role == _SUB_CATEGORY:
                roles[position] = UNDER + _axis_of_nearest_category(roles, position)
        return replace(
            self._preview.mapping,
            columns=dict(zip(self._headings, roles, strict=True)),
            growing=growing,
            date_order=self.cleaned_data["date_order"],
        )


def _field_name(position: int) -> str:
    return f"column-{position}"


def _role_field(heading: str, mapping: Mapping, axes: list[str]) -> forms.ChoiceField:
    role = mapping.columns[heading]
    axis_to_grow = heading
    initial = role
    if role.startswith(AXIS) and role.removeprefix(AXIS) in mapping.growing:
        axis_to_grow = role.removeprefix(AXIS)
        initial = _GROWING_AXIS + axis_to_grow
    elif role.startswith(UNDER):
        initial = _SUB_CATEGORY
    choices = [
        (KEEP, "Keep as text"),
        (IGNORE, "Leave out"),
        ("Fields", [(name, name.replace("_", " ").capitalize()) for name in FIELDS]),
        ("Categories", _category_choices(axis_to_grow, axes)),
    ]
    return forms.ChoiceField(label=heading, choices=choices, initial=initial)


def _category_choices(axis_to_grow: str, axes: list[str]) -> list[tuple[str, str]]:
    if axis_to_grow in axes:
        growing_label = f"Add its categories to {axis_to_grow}"
    else:
        growing_label = "Make its categories a new axis"
    return [
        (_GROWING_AXIS + axis_to_grow, growing_label),
        *((AXIS + axis, f"Map to terms of {axis}") for axis in axes),
        (_SUB_CATEGORY, "Sub-category of the category before it"),
    ]


def _axis_of_nearest_category(roles: list[str], position: int) -> str:
    """The nearest before this column, or else the first after it."""
    before = reversed(roles[:position])
    after = roles[position:]
    for role in [*before, *after]:
        if role.startswith(AXIS):
            return role.removeprefix(AXIS)
    raise ValidationError({_field_name(position): "Map a column to a category first."})


class _Ticks(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """The action passes over one that someone else has dealt with meanwhile."""
        return True


class AdditionsForm(Form):
    chosen = _Ticks(widget=forms.CheckboxSelectMultiple, error_messages={"required": "Tick at least one."})

    def offer(self, additions: Iterable[Addition], label: str) -> None:
        choices = [(addition.pk, describe_addition(addition)) for addition in additions]
        self.fields["chosen"].label = label
        self.fields["chosen"].widget.choices = sorted(choices, key=lambda choice: choice[1])
