"""Importing past reports: upload, map the columns, map the values, check, import and undo."""

from contextlib import suppress
from itertools import groupby, islice

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from ontology.tables import TableError
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.exchange.column_mapping.queries import AXIS, CHOICES, PATH, Mapping, survey
from pse_reporting.exchange.imports.actions import (
    advance_upload,
    discard_upload,
    open_sheet,
    start_upload,
    undo_import,
)
from pse_reporting.exchange.imports.queries import MOVED_ON, Reach, Summary, digest_of
from pse_reporting.exchange.models import Upload
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.imports.forms import ColumnsForm, FileForm
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs

State = Upload.State
_ROWS_PREVIEWED, _MOST_OFFERED = 3, 3_000


def _upload(user: User, pk: int) -> Upload:
    return get_object_or_404(user.uploads.defer("data"), pk=pk)


def _is_open(upload: Upload) -> bool:
    return upload.state in (State.MAPPING, State.REFUSED, State.CHECKED)


def _past_mapping(request: HttpRequest, upload: Upload) -> HttpResponse:
    if request.method == "POST":
        messages.error(request, f"{MOVED_ON} Your choices were not saved.")
    return redirect("import", upload.pk)


@needs(Permission.IMPORT)
def import_list(request: HttpRequest, user: User) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_errors():
            file = form.cleaned_data["file"]
            sheet = open_sheet(data := file.read())
            return redirect(
                "import-columns", start_upload(user=user, name=file.name, data=data, sheet=sheet).pk
            )
    context = {
        "form": form,
        "uploads": user.uploads.defer("data")[:50],
        "title": "Import past reports",
        "verb": "Preview it",
    }
    return render(request, "imports/list.html", context)


@needs(Permission.IMPORT)
def columns(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    upload = _upload(user, pk)
    if not _is_open(upload):
        return _past_mapping(request, upload)
    sheet = open_sheet(upload.data)
    mapping = Mapping(**upload.mapping).fitted_to(sheet.headings)
    form = ColumnsForm(mapping, sheet.headings, posted(request))
    if form.is_valid():
        with form.showing_errors():
            (chosen := form.chosen()).check(catalogue().graph)
            advance_upload(user=user, upload=upload, to=State.MAPPING, mapping=chosen)
            return redirect("import-values", pk)
    rows = []
    with suppress(TableError):  # the check will say where
        rows = list(islice(sheet.rows([]), _ROWS_PREVIEWED))
    previews = [
        (form[f"column-{n}"], [row[heading] for row in rows]) for n, heading in enumerate(sheet.headings)
    ]
    context = {
        "form": form,
        "upload": upload,
        "source": mapping.source,
        "previews": previews,
        "skipped": sheet.skipped,
    }
    return render(request, "imports/columns.html", context)


@needs(Permission.IMPORT)
def values(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    upload = _upload(user, pk)
    if not _is_open(upload):
        return _past_mapping(request, upload)
    mapping, found = Mapping(**upload.mapping), []
    with suppress(TableError):  # the check will say where
        found = survey(Reach.of(user), open_sheet(upload.data), mapping)
    if request.method == "POST":
        for n, value in enumerate(found):
            meant = request.POST.get(f"value-{n}", value.meant).replace("\0", "").strip()
            if meant != value.meant or (value.is_guess and meant != value.text):
                mapping.values.setdefault(value.role, {})[value.text] = meant
        seen = request.POST.get("seen")
        try:
            advance_upload(user=user, upload=upload, to=State.CHECKING, mapping=mapping, seen=seen)
        except ValidationError as error:
            messages.error(request, error.messages[0])
            return redirect("import-values", pk)
        return redirect("import", pk)
    groups = [
        (role.removeprefix(AXIS), _meanings(user, role), list(own))
        for role, own in groupby(enumerate(found), lambda each: each[1].role)
    ]
    return render(
        request, "imports/values.html", {"upload": upload, "groups": groups, "growing": mapping.growing}
    )


def _meanings(user: User, role: str) -> list[str]:
    if role in CHOICES:
        return list(dict.fromkeys(CHOICES[role].values()))
    if role == "unit":
        return [f"{unit.site}{PATH}{unit}" for unit in Reach.of(user).units()[:_MOST_OFFERED]]
    terms = catalogue().graph[role.removeprefix(AXIS)].terms.values()
    return [term.label for term in terms if not term.retired][:_MOST_OFFERED]


@needs(Permission.IMPORT)
def import_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    upload = _upload(user, pk)
    if request.method == "POST":
        verb = request.POST.get("do")
        if verb == "undo":
            return _undo(request, user, upload)
        if verb not in ("import", "discard"):
            raise BadRequest
        try:
            if verb == "discard":
                discard_upload(user=user, upload=upload)
                return redirect("imports")
            advance_upload(user=user, upload=upload, to=State.IMPORTING, seen=request.POST.get("seen"))
        except ValidationError as error:
            messages.error(request, error.messages[0])
        return redirect("import", pk)
    context = {"upload": upload, "is_open": _is_open(upload), "remarks": Summary(**upload.summary).remarks()}
    return render(request, "imports/import.html", context)


def _undo(request: HttpRequest, user: User, upload: Upload) -> HttpResponse:
    form = Form(request.POST)
    with form.showing_errors():
        if upload.batch is None:
            raise NothingChangedError("This import has added nothing, so there is nothing to undo.")
        undo_import(actor=user, batch=upload.batch, agreed_to=request.POST.get("agreed_to", ""))
        return redirect("import", upload.pk)
    context = {"form": form, "upload": upload, "agreed_to": digest_of(form.warning)}
    return render(request, "imports/undo.html", context)


@needs(Permission.IMPORT)
def mapping_file(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="mapping.json"'}
    return JsonResponse(_upload(user, pk).mapping, json_dumps_params={"indent": 2}, headers=headers)
