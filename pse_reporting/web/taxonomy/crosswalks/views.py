"""Crosswalks from terms to outside schemes."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ontology.crosswalks import SYSTEMS, MatchType, read_sssom, write_sssom
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.audit.actions import confirm
from pse_reporting.taxonomy.actions import remove_correspondence, replace_correspondence, save_correspondences
from pse_reporting.taxonomy.models import Crosswalk
from pse_reporting.taxonomy.queries import all_correspondences, catalogue
from pse_reporting.web.shared.forms import posted, typed_search
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id
from pse_reporting.web.taxonomy.crosswalks.forms import MATCHES, CrosswalkForm, SssomForm

_GONE = "Someone has removed or replaced this mapping. Saving adds yours as a new one."


@needs(Permission.CURATE)
def crosswalk_list(request: HttpRequest, user: User) -> HttpResponse:
    if "download" in request.GET:
        headers = {"Content-Disposition": 'attachment; filename="crosswalks.sssom.tsv"'}
        response = HttpResponse(content_type="text/tab-separated-values; charset=utf-8", headers=headers)
        write_sssom(response, all_correspondences(), catalogue().graph)
        return response
    if "remove" in request.POST:
        for row in Crosswalk.objects.filter(pk=as_id(request.POST["remove"])):
            remove_correspondence(curator=user, row=row)
        return redirect(request.get_full_path())
    form, typed = SssomForm(posted(request), request.FILES or None), typed_search(request)
    if form.is_valid():
        with form.showing_errors():
            found = read_sssom(form.cleaned_data["file"].read(), catalogue().graph)
            save_correspondences(curator=user, correspondences=found)
            messages.success(request, f"Loaded {len(found):,} mappings.")
            return redirect("crosswalks")
    rows = Crosswalk.objects.filter(
        Q(term__label__icontains=typed) | Q(target_label__icontains=typed)
    ).select_related("term")
    page = Paginator(rows.order_by("term", "pk"), 40).get_page(request.GET.get("page"))
    shown = [(row, MATCHES[MatchType(row.match)], SYSTEMS.get(row.system, row.system)) for row in page]
    return render(
        request,
        "taxonomy/crosswalks/crosswalks.html",
        {"form": form, "typed": typed, "page": page, "rows": shown},
    )


def _stored_mapping(pk: int) -> dict[str, Any]:
    row = Crosswalk.objects.filter(pk=pk).first()
    return model_to_dict(row) | {"terms": [row.term]} if row else {}


@needs(Permission.CURATE)
def edit_crosswalk(request: HttpRequest, user: User) -> HttpResponse:
    pk = as_id(request.GET.get("row"))
    old = Crosswalk.objects.filter(pk=pk).first()
    form = CrosswalkForm(posted(request), stored=lambda: _stored_mapping(pk))
    if old and old.system not in SYSTEMS:
        form.fields["system"] = forms.ChoiceField(choices=[(old.system, old.system)])
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            if pk and not old:
                confirm(_GONE, confirmed=form.confirmed)
            if old:
                replace_correspondence(curator=user, row=old, by=form.correspondences(user.name))
            else:
                save_correspondences(curator=user, correspondences=form.correspondences(user.name))
            return redirect("crosswalks")
    return render(request, "shared/forms/page.html", {"form": form, "title": "Map to an outside scheme"})
