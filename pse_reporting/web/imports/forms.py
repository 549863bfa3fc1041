from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from pse_reporting.exchange.column_mapping.queries import AXIS, IGNORE, KEEP, UNDER, Mapping
from pse_reporting.exchange.spreadsheets.queries import FIELDS, DateOrder
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.forms import Form

_NEW, _SUB = "new:", "sub"


class FileForm(Form):
    file = forms.FileField(label="A CSV, TSV or Excel file", error_messages={"required": "Choose a file."})


class ColumnsForm(Form):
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

    def __init__(self, mapping: Mapping, headings: list[str], *args: Any) -> None:
        super().__init__(*args, initial={"date_order": mapping.date_order})
        self.mapping, self.headings, axes = mapping, headings, catalogue().graph
        for n, heading in enumerate(headings):
            role = mapping.columns[heading]
            is_growing = role.startswith(AXIS) and role.removeprefix(AXIS) in mapping.growing
            own = role.removeprefix(AXIS) if is_growing else heading
            categories = [
                (
                    _NEW + own,
                    f"Add its categories to {own}" if own in axes else "Make its categories a new axis",
                ),
                *((AXIS + name, f"Map to terms of {name}") for name in axes),
                (_SUB, "Sub-category of the category before it"),
            ]
            self.fields[f"column-{n}"] = forms.ChoiceField(
                label=heading,
                choices=[
                    (KEEP, "Keep as text"),
                    (IGNORE, "Leave out"),
                    ("Fields", [(name, name.replace("_", " ").capitalize()) for name in FIELDS]),
                    ("Categories", categories),
                ],
                initial=_NEW + own if is_growing else _SUB if role.startswith(UNDER) else role,
            )

    def chosen(self) -> Mapping:
        roles = [self.cleaned_data[f"column-{n}"] for n in range(len(self.headings))]
        growing = [role.removeprefix(_NEW) for role in roles if role.startswith(_NEW)]
        roles = [AXIS + role.removeprefix(_NEW) if role.startswith(_NEW) else role for role in roles]
        for n, role in enumerate(roles):
            if role == _SUB:
                above = next(
                    (each for each in [*reversed(roles[:n]), *roles[n:]] if each.startswith(AXIS)), None
                )
                if above is None:
                    raise ValidationError({f"column-{n}": "Map a column to a category first."})
                roles[n] = UNDER + above.removeprefix(AXIS)
        columns = dict(zip(self.headings, roles, strict=True))
        return replace(
            self.mapping, columns=columns, growing=growing, date_order=self.cleaned_data["date_order"]
        )


class _Ticks(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return True  # the action passes over one that someone else has dealt with meanwhile


class AdditionsForm(Form):
    chosen = _Ticks(widget=forms.CheckboxSelectMultiple, error_messages={"required": "Tick at least one."})
