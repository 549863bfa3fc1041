"""Downloading a list of events as CSV or Excel, and one event as FHIR."""

import io
import tempfile

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import visible_to
from pse_reporting.exchange.exports.actions import export_as_fhir, write_reports, write_reports_for_excel
from pse_reporting.web.events.filters import listed
from pse_reporting.web.shared.guards import needs


@needs(Permission.READ_EVENTS)
def export(request: HttpRequest, user: User) -> HttpResponseBase:
    events, _filter_context = listed(request, user)
    if request.GET.get("format") == "xlsx":
        return _as_workbook(request, user, events)
    return _as_csv(user, events)


@needs(Permission.READ_EVENTS)
def fhir(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(visible_to(user), pk=pk)
    return JsonResponse(
        export_as_fhir(user, event),
        content_type="application/fhir+json",
        headers={"Content-Disposition": f'attachment; filename="event-{pk}.json"'},
    )


def _as_csv(user: User, events: QuerySet[Event]) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115  The response closes it.
    # Excel needs the byte order mark to read it as UTF-8.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    write_reports(text, user, events)
    text.detach()
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="events.csv")


def _as_workbook(request: HttpRequest, user: User, events: QuerySet[Event]) -> HttpResponseBase:
    file = tempfile.TemporaryFile()  # noqa: SIM115  The response closes it.
    try:
        write_reports_for_excel(file, user, events)
    except ValidationError as error:
        file.close()
        messages.error(request, error.messages[0])
        return redirect("events")
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="events.xlsx")
