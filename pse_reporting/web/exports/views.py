"""Downloading a list of events as CSV or Excel, and one event as FHIR."""

import codecs
import tempfile
from itertools import chain

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import Truncator, slugify

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import Selection, visible_to
from pse_reporting.exchange.exports.actions import export_as_fhir, reports_as_csv, write_reports_for_excel
from pse_reporting.web.events.filters import back_to_the_list, page_filter
from pse_reporting.web.shared.guards import needs

_FILE_NAME_LENGTH = 120


@needs(Permission.READ_EVENTS)
def export(request: HttpRequest, user: User) -> HttpResponseBase:
    selection = page_filter(request, user).selection
    if selection is None:
        return back_to_the_list(request)
    if request.GET.get("format") == "xlsx":
        return _as_workbook(request, user, selection)
    return _as_csv(user, selection)


@needs(Permission.READ_EVENTS)
def fhir(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(visible_to(user), pk=pk)
    return JsonResponse(
        export_as_fhir(user, event),
        content_type="application/fhir+json",
        headers={"Content-Disposition": f'attachment; filename="event-{pk}.json"'},
    )


def _as_csv(user: User, selection: Selection) -> StreamingHttpResponse:
    pieces = reports_as_csv(user, selection.events_for(user))
    disposition = content_disposition_header(as_attachment=True, filename=f"{_file_name(selection)}.csv")
    return StreamingHttpResponse(
        chain([codecs.BOM_UTF8], map(str.encode, pieces)),  # Excel needs the mark to read it as UTF-8.
        content_type="text/csv",
        headers={"Content-Disposition": disposition},
    )


def _as_workbook(request: HttpRequest, user: User, selection: Selection) -> HttpResponseBase:
    file = tempfile.TemporaryFile()  # noqa: SIM115  The response closes it.
    try:
        write_reports_for_excel(file, user, selection.events_for(user), selection.sentence())
    except ValidationError as error:
        file.close()
        messages.error(request, error.messages[0])
        return back_to_the_list(request)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{_file_name(selection)}.xlsx")


def _file_name(selection: Selection) -> str:
    """A CSV file has no place for the selection's sentence, so its name carries it."""
    if selection.is_everything:
        return "events"
    name = slugify(selection.sentence(), allow_unicode=True)
    return Truncator(name).chars(_FILE_NAME_LENGTH, truncate="-etc")
