"""Downloading events."""

import io
import tempfile

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import visible_to
from pse_reporting.exchange.exports.queries import export_table, fhir_form, write_reports
from pse_reporting.exchange.spreadsheets.queries import MOST_SHEET_ROWS, write_workbook
from pse_reporting.web.events.filters import listed
from pse_reporting.web.shared.guards import needs


@needs(Permission.READ_EVENTS)
def export(request: HttpRequest, user: User) -> HttpResponseBase:
    events, as_excel = listed(request, user)[0], request.GET.get("format") == "xlsx"
    if as_excel and events.count() > MOST_SHEET_ROWS:
        messages.error(
            request, "That is more rows than Excel can hold. Filter the list, or download it as CSV."
        )
        return redirect("events")
    file = tempfile.TemporaryFile()  # noqa: SIM115  the response closes it
    if as_excel:
        table = export_table(user, events)
        write_workbook(file, table.columns, table.rows, may_be_long=table.long_columns)
    else:
        write_reports(text := io.TextIOWrapper(file, "utf-8-sig", newline=""), user, events)
        text.detach()
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="events.xlsx" if as_excel else "events.csv")


@needs(Permission.READ_EVENTS)
def fhir(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return JsonResponse(
        fhir_form(user, get_object_or_404(visible_to(user), pk=pk)),
        content_type="application/fhir+json",
        headers={"Content-Disposition": f'attachment; filename="event-{pk}.json"'},
    )
