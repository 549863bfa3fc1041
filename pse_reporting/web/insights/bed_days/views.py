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
    month = _chosen_month(request)
    units = list(units_counted_by(user).select_related("site"))
    form = MonthForm(units, month, request.POST if "save" in request.POST else None)
    file_form = FileForm(request.POST, request.FILES) if "upload" in request.POST else FileForm()

    if form.is_valid():
        # `overwriting` reads the stored counts again, so what the user changed is worked out first.
        counts = form.changed_counts()
        with form.showing_errors():
            with form.overwriting():
                save_bed_days(actor=user, counts=counts)
            messages.success(request, "Saved.")
            return redirect(request.get_full_path())

    if file_form.is_valid():
        with file_form.showing_errors(), file_form.reading(request) as file:
            saved = import_bed_days(actor=user, data=file)
            messages.success(request, f"Entries saved: {saved:,}.")
            return redirect(request.get_full_path())

    next_month = months_on(month, 1)
    context = {
        "form": form,
        "file_form": file_form,
        "month": month,
        "previous_month": months_on(month, -1),
        "next_month": next_month if next_month <= today() else None,
    }
    return render(request, "insights/bed_days/bed_days.html", context)


def _chosen_month(request: HttpRequest) -> date:
    """The first day of the month in the address, as near as can be entered, or else of last month."""
    try:
        day = date.fromisoformat(request.GET.get("month", ""))
    except ValueError:
        return months_on(today(), -1)
    day = max(day, EARLIEST_DAY)
    day = min(day, today())
    return day.replace(day=1)
