from datetime import date
from typing import Any

from django import forms

from pse_reporting.accounts.models import Unit
from pse_reporting.insights.models import BedDays
from pse_reporting.limits import BED_DAYS_A_MONTH
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.stale_forms import OverwritingForm


def _entered(units: list[Unit], month: date) -> dict[str, int | None]:
    counts = dict(BedDays.objects.filter(month=month).values_list("unit", "count"))
    return {f"unit-{unit.pk}": counts.get(unit.pk) for unit in units}


class MonthForm(OverwritingForm):
    def __init__(self, units: list[Unit], month: date, *args: Any) -> None:
        super().__init__(*args, stored=lambda: _entered(units, month))
        for unit in units:
            is_shared = sum(other.name == unit.name for other in units) > 1
            self.fields[f"unit-{unit.pk}"] = forms.IntegerField(
                label=f"{unit}, {unit.site}" if is_shared else unit.name,
                min_value=0,
                max_value=BED_DAYS_A_MONTH,
                required=False,
            )


class FileForm(Form):
    file = forms.FileField(
        label="A CSV or Excel file",
        help_text="With the columns unit, month and bed-days, or a column for each month.",
    )
