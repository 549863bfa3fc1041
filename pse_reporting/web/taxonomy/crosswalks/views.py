"""The pages that list, edit, load and download the crosswalks."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ontology.crosswalks import SYSTEMS, MatchType, read_sssom, write_sssom
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.taxonomy.actions import remove_correspondence, replace_correspondence, save_correspondences
from pse_reporting.taxonomy.models import Crosswalk
from pse_reporting.taxonomy.queries import all_correspondences, catalogue, correspondences_named
from pse_reporting.web.shared.forms import posted, typed_search
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id
from pse_reporting.web.taxonomy.crosswalks.forms import MATCH_PHRASES, CrosswalkForm, SssomForm

_ROWS_A_PAGE = 40


@dataclass(frozen=True)
class ListedCorrespondence:
    row: Crosswalk

    @property
    def match_phrase(self) -> str:
        return MATCH_PHRASES[MatchType(self.row.match)]

    @property
    def system_name(self) -> str:
        return SYSTEMS.get(self.row.system, self.row.system)


@needs(Permission.CURATE)
def crosswalk_list(request: HttpRequest, user: User) -> HttpResponse:
    if "download" in request.GET:
        return _sssom_file()
    if "remove" in request.POST:
        return _remove(request, user)

    form = SssomForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.showing_errors(), form.reading(request) as file:
            correspondences = read_sssom(file, catalogue().graph)
            save_correspondences(curator=user, correspondences=correspondences)
            messages.success(request, f"Loaded {len(correspondences):,} mappings.")
            return redirect("crosswalks")

    typed = typed_search(request)
    page = Paginator(correspondences_named(typed), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "typed": typed,
        "page": page,
        "correspondences": [ListedCorrespondence(row) for row in page],
    }
    return render(request, "taxonomy/crosswalks/crosswalks.html", context)


def _sssom_file() -> HttpResponse:
    response = HttpResponse(
        content_type="text/tab-separated-values; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="crosswalks.sssom.tsv"'},
    )
    write_sssom(response, all_correspondences(), catalogue().graph)
    return response


def _remove(request: HttpRequest, user: User) -> HttpResponse:
    row = Crosswalk.objects.filter(pk=as_id(request.POST["remove"])).first()
    if row:  # someone else may have removed it already
        remove_correspondence(curator=user, row=row)
    return redirect(request.get_full_path())


@needs(Permission.CURATE)
def edit_crosswalk(request: HttpRequest, user: User) -> HttpResponse:
    row_id = as_id(request.GET.get("row"))
    form = CrosswalkForm(row_id, posted(request))
    if form.is_valid():
        correspondences = form.correspondences(source=user.name)
        with form.showing_errors(), form.overwriting():
            if row_id:
                replace_correspondence(
                    curator=user, row_id=row_id, by=correspondences, confirmed=form.confirmed
                )
            else:
                save_correspondences(curator=user, correspondences=correspondences)
            return redirect("crosswalks")
    return render(request, "shared/forms/page.html", {"form": form, "title": "Map to an outside scheme"})
