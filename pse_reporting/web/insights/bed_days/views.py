"""Typing or importing bed-days."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.models import EARLIEST_DAY
from pse_reporting.exchange.lists.bed_days import import_bed_days
from pse_reporting.insights.models import BedDays
from pse_reporting.insights.periods import months_on
from pse_reporting.insights.trends.bed_days import save_bed_days, units_counted_by
from pse_reporting.limits import BED_DAYS_A_MONTH
from pse_reporting.web.shared.forms import Form, OverwritingForm
from pse_reporting.web.shared.guards import needs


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


@needs(Permission.IMPORT)
def bed_days(request: HttpRequest, user: User) -> HttpResponse:
    try:
        month = min(max(date.fromisoformat(request.GET.get("month", "")), EARLIEST_DAY), today()).replace(
            day=1
        )
    except ValueError:
        month = months_on(today(), -1)
    units = list(units_counted_by(user).select_related("site"))
    form = MonthForm(units, month, request.POST if "save" in request.POST else None)
    upload = FileForm(*((request.POST, request.FILES) if "upload" in request.POST else ()))
    if form.is_valid():
        typed = {
            (u, month): form.cleaned_data[name] or 0
            for u in units
            if (name := f"unit-{u.pk}") in form.changed_data
        }
        with form.showing_errors():
            with form.overwriting():
                save_bed_days(actor=user, counts=typed)
            messages.success(request, "Saved.")
            return redirect(request.get_full_path())
    if upload.is_valid():
        with upload.showing_errors():
            count = import_bed_days(actor=user, data=upload.cleaned_data["file"].read())
            messages.success(request, f"Entries saved: {count:,}.")
            return redirect(request.get_full_path())
    context = {
        "form": form,
        "upload": upload,
        "month": month,
        "before": months_on(month, -1),
        "after": months_on(month, 1),
    }
    return render(request, "insights/bed_days.html", context | {"today": today()})
