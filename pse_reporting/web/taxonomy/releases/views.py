"""The pages that publish the draft, roll releases back, and load and download the terms."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize

from ontology.formats import dump_taxonomy
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import draft_changes
from pse_reporting.reviews.routes.queries import offered_starter_marks
from pse_reporting.taxonomy.actions import (
    discard_draft,
    load_into_draft,
    publish_draft,
    roll_back,
    take_starter_terms,
)
from pse_reporting.taxonomy.models import Release
from pse_reporting.taxonomy.queries import (
    catalogue,
    draft_version,
    has_draft,
    offered_starter_sets,
    offered_starter_terms,
)
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id
from pse_reporting.web.taxonomy.releases.forms import PublishForm, StarterTermsForm, TaxonomyFileForm

_RELEASES_LISTED = 50


@dataclass(frozen=True)
class Download:
    suffix: str
    media_type: str
    starts_with: str = ""


_DOWNLOADS = {
    "csv": Download("csv", "text/csv", starts_with="\ufeff"),  # Excel needs the mark to read it as UTF-8
    "obo": Download("obo", "text/plain"),
    "skos": Download("ttl", "text/turtle"),
}


@needs(Permission.CURATE)
def releases(request: HttpRequest, user: User) -> HttpResponse:
    form = PublishForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            messages.success(request, _take_step(request, user, form))
            return redirect("releases")
    if form.warning:
        return ask_again(request, form, "Discard the draft", back=request.path)
    draft = draft_changes() if has_draft() else None
    context = {
        "form": form,
        "version": draft_version(),
        "draft": draft,
        "offered_marks": offered_starter_marks(),
        "offered_sets": offered_starter_sets(),
        "offered_count": len(offered_starter_terms()),
        "has_unlisted_changes": draft is not None and draft.added + draft.changed > len(draft.shown),
        "releases": Release.objects.defer("undo").select_related("curator")[:_RELEASES_LISTED],
    }
    return render(request, "taxonomy/releases/releases.html", context)


def _take_step(request: HttpRequest, user: User, form: PublishForm) -> str:
    """Do what the pressed button says, and return the message. Its value ends with the page's version."""
    match request.POST.get("do", "").split(":"):
        case ["publish", version]:
            publish_draft(curator=user, note=form.cleaned_data["note"], version=as_id(version))
            return "Published."
        case ["discard", version]:
            discard_draft(curator=user, version=as_id(version), confirmed=form.confirmed)
            return "The draft is discarded."
        case ["roll-back", pk, version]:
            release = get_object_or_404(Release, pk=as_id(pk))
            roll_back(curator=user, release=release, version=as_id(version))
            return "Rolled back, as a new release."
    raise ValidationError("Choose what to do.")


@needs(Permission.CURATE)
def load_file(request: HttpRequest, user: User) -> HttpResponse:
    form = TaxonomyFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        file_name = form.cleaned_data["file"].name
        axis_name = form.cleaned_data["axis"] or None
        with form.showing_errors(), form.reading(request) as file:
            load_into_draft(curator=user, data=file, file_name=file_name, axis_name=axis_name)
            return redirect("releases")
    context = {"form": form, "title": "Load terms into the draft", "verb": "Load"}
    return render(request, "shared/forms/page.html", context)


@needs(Permission.CURATE)
def starter_terms(request: HttpRequest, user: User) -> HttpResponse:
    offered = offered_starter_terms()
    if not offered:
        messages.info(request, "No starter terms are waiting.")
        return redirect("releases")
    form = StarterTermsForm(offered, posted(request))
    if form.is_valid():
        with form.showing_errors():
            added = take_starter_terms(curator=user, codes=form.cleaned_data["codes"])
            messages.success(request, f"Added {added} term{pluralize(added)}.")
            return redirect("releases")
    context = {"form": form, "title": "New starter terms", "verb": "Add the ticked terms"}
    return render(request, "taxonomy/releases/starter_terms.html", context)


@needs(Permission.CURATE)
def download(request: HttpRequest, user: User) -> HttpResponse:
    file_format = request.GET.get("format", "csv")
    if file_format not in _DOWNLOADS:
        raise Http404
    file = _DOWNLOADS[file_format]
    response = HttpResponse(
        file.starts_with,
        content_type=f"{file.media_type}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="taxonomy.{file.suffix}"'},
    )
    dump_taxonomy(response, catalogue().graph, file_format)
    return response
