"""Typing or importing bed-days."""

from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import EARLIEST_DAY
from pse_reporting.exchange.lists.actions import import_bed_days
from pse_reporting.insights.queries import months_on
from pse_reporting.insights.trends.actions import save_bed_days
from pse_reporting.insights.trends.queries import units_counted_by
from pse_reporting.web.insights.bed_days.forms import FileForm, MonthForm
from pse_reporting.web.shared.guards import needs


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
    return render(request, "insights/bed_days/bed_days.html", context | {"today": today()})
