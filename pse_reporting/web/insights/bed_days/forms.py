"""Typing one month's bed-days, and uploading a file of many."""

from collections import Counter
from datetime import date
from typing import Any

from django import forms

from pse_reporting.accounts.models import Unit
from pse_reporting.insights.models import BedDays
from pse_reporting.limits import BED_DAYS_A_MONTH
from pse_reporting.web.shared.stale_forms import OverwritingForm
from pse_reporting.web.shared.table_files import TableFileForm


class MonthForm(OverwritingForm):
    """It has a field for each unit."""

    def __init__(self, units: list[Unit], month: date, *args: Any) -> None:
        self._unit_by_field = {f"unit-{unit.pk}": unit for unit in units}
        self._month = month
        super().__init__(*args, stored=self._stored_counts)

        units_with_name = Counter(unit.name for unit in units)
        for field_name, unit in self._unit_by_field.items():
            shares_its_name = units_with_name[unit.name] > 1
            self.fields[field_name] = forms.IntegerField(
                label=f"{unit}, {unit.site}" if shares_its_name else unit.name,
                min_value=0,
                max_value=BED_DAYS_A_MONTH,
                required=False,
            )

    def changed_counts(self) -> dict[tuple[Unit, date], int]:
        """A field that was emptied gives 0, which removes its entry."""
        counts = {}
        for field_name, unit in self._unit_by_field.items():
            if field_name in self.changed_data:
                counts[unit, self._month] = self.cleaned_data[field_name] or 0
        return counts

    def _stored_counts(self) -> dict[str, int | None]:
        count_by_unit = dict(BedDays.objects.filter(month=self._month).values_list("unit", "count"))
        return {field_name: count_by_unit.get(unit.pk) for field_name, unit in self._unit_by_field.items()}


class FileForm(TableFileForm):
    file = forms.FileField(
        label="A CSV or Excel file",
        help_text="With the columns unit, month and bed-days, or a column for each month.",
    )
