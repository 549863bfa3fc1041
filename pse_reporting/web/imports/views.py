"""Importing past reports: upload, map the columns, map the values, check, import and undo."""

import re

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.exchange.column_mapping.queries import Mapping
from pse_reporting.exchange.imports.actions import (
    choose_columns,
    choose_encoding,
    choose_values,
    discard_upload,
    start_importing,
    start_upload,
    undo_upload,
)
from pse_reporting.exchange.imports.queries import (
    MOVED_ON,
    Summary,
    digest_of,
    open_sheet,
    preview_columns,
    preview_values,
    wait_for,
)
from pse_reporting.exchange.models import Upload
from pse_reporting.web.imports.forms import ColumnsForm, EncodingForm, FileForm
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs

_MOST_UPLOADS_LISTED = 50
_VALUE_FIELD = re.compile(r"value-(?P<number>[0-9]{1,9})")
# The step that each state has reached. The fourth is past the last, and an undone import has none.
_STEPS: dict[str, int] = {
    Upload.State.MAPPING: 1,
    Upload.State.CHECKING: 3,
    Upload.State.REFUSED: 3,
    Upload.State.CHECKED: 3,
    Upload.State.IMPORTING: 3,
    Upload.State.DONE: 4,
}


@needs(Permission.IMPORT)
def import_list(request: HttpRequest, user: User) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_errors():
            file = form.cleaned_data["file"]
            data = file.read()
            upload = start_upload(user=user, name=file.name, data=data, sheet=open_sheet(data))
            return redirect("import-columns", upload.pk)
    context = {
        "form": form,
        "uploads": user.uploads.defer("data")[:_MOST_UPLOADS_LISTED],
        "title": "Import past reports",
        "verb": "Preview it",
    }
    return render(request, "imports/list.html", context)


@needs(Permission.IMPORT)
def columns(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    upload = _own_upload(user, pk)
    if not upload.is_open:
        return _too_late_to_map(request, upload)
    is_rereading = "encoding" in request.POST
    encoding_form = EncodingForm(
        request.POST if is_rereading else None, initial={"encoding": upload.encoding}
    )
    if encoding_form.is_valid():
        with encoding_form.showing_errors():
            choose_encoding(user=user, upload=upload, encoding=encoding_form.cleaned_data["encoding"])
            return redirect("import-columns", pk)
    preview = preview_columns(upload)
    form = ColumnsForm(preview, None if is_rereading else posted(request))
    if form.is_valid():
        with form.showing_errors():
            choose_columns(user=user, upload=upload, mapping=form.chosen_mapping())
            return redirect("import-values", pk)
    context = {
        "form": form,
        "upload": upload,
        "source": preview.mapping.source,
        "previews": form.previewed_columns(),
        "remarks": preview.remarks,
        "encoding_form": encoding_form if preview.may_need_encoding else None,
    }
    return render(request, "imports/columns.html", context)


@needs(Permission.IMPORT)
def values(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    upload = _own_upload(user, pk)
    if not upload.is_open:
        return _too_late_to_map(request, upload)
    if request.method == "POST":
        return _save_values(request, user, upload)
    context = {
        "upload": upload,
        "groups": preview_values(user, upload),
        "growing": Mapping(**upload.mapping).growing,
    }
    return render(request, "imports/values.html", context)


@needs(Permission.IMPORT)
def import_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    upload = _own_upload(user, pk)
    if request.method == "POST":
        return _do_what_was_pressed(request, user, upload)
    summary = Summary(**upload.summary)
    wait = wait_for(upload)
    is_running = upload.is_busy or wait is not None
    context = {
        "upload": upload,
        "wait": wait,
        "is_running": is_running,
        "summary": summary,
        "remarks": summary.remarks(),
        "step": _STEPS.get(Upload.State.IMPORTING if wait else upload.state),
        "notice_style": "notice" if is_running else _notice_style(upload),
    }
    return render(request, "imports/import.html", context)


@needs(Permission.IMPORT)
def mapping_file(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    upload = _own_upload(user, pk)
    headers = {"Content-Disposition": 'attachment; filename="mapping.json"'}
    return JsonResponse(upload.mapping, json_dumps_params={"indent": 2}, headers=headers)


def _own_upload(user: User, pk: int) -> Upload:
    return get_object_or_404(user.uploads.defer("data"), pk=pk)


def _too_late_to_map(request: HttpRequest, upload: Upload) -> HttpResponse:
    if request.method == "POST":
        messages.error(request, f"{MOVED_ON} Your choices were not saved.")
    return redirect("import", upload.pk)


def _save_values(request: HttpRequest, user: User, upload: Upload) -> HttpResponse:
    try:
        choose_values(
            user=user, upload=upload, meanings=_typed_meanings(request), seen=request.POST.get("seen")
        )
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("import-values", upload.pk)
    return redirect("import", upload.pk)


def _typed_meanings(request: HttpRequest) -> dict[int, str]:
    meanings = {}
    for name in request.POST:
        field = _VALUE_FIELD.fullmatch(name)
        if field:
            meanings[int(field["number"])] = request.POST.get(name, "")
    return meanings


def _do_what_was_pressed(request: HttpRequest, user: User, upload: Upload) -> HttpResponse:
    verb = request.POST.get("do")
    if verb == "undo":
        return _undo(request, user, upload)
    try:
        if verb == "discard":
            discard_upload(user=user, upload=upload)
            return redirect("imports")
        if verb != "import":
            raise BadRequest
        start_importing(user=user, upload=upload, seen=request.POST.get("seen"))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("import", upload.pk)


def _undo(request: HttpRequest, user: User, upload: Upload) -> HttpResponse:
    form = Form(request.POST)
    with form.showing_errors():
        undo_upload(user=user, upload=upload, agreed_to=request.POST.get("agreed_to", ""))
        return redirect("import", upload.pk)
    context = {"form": form, "upload": upload, "agreed_to": digest_of(form.warning)}
    return render(request, "imports/undo.html", context)


def _notice_style(upload: Upload) -> str:
    if upload.problems:
        return "notice notice-warning"
    if upload.state == Upload.State.DONE:
        return "notice notice-good"
    return "notice"
