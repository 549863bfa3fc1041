"""The taxonomy's draft and releases, and its files."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ontology.formats import dump_taxonomy, load_taxonomy
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import draft_changes
from pse_reporting.jobs.queries import value
from pse_reporting.taxonomy.actions import discard_draft, publish_draft, revise_draft, roll_back
from pse_reporting.taxonomy.models import Release
from pse_reporting.taxonomy.queries import DRAFT, catalogue, has_draft
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id
from pse_reporting.web.taxonomy.releases.forms import OntologyForm, PublishForm

_FILES = {"csv": ("csv", "text/csv"), "obo": ("obo", "text/plain"), "skos": ("ttl", "text/turtle")}


@needs(Permission.CURATE)
def releases(request: HttpRequest, user: User) -> HttpResponse:
    form = PublishForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            messages.success(request, _take_step(request, user, form))
            return redirect("releases")
    if form.warning:
        return ask_again(request, form, "Discard the draft", back=request.path)
    context = {
        "form": form,
        "version": value(DRAFT),
        "draft": draft_changes() if has_draft() else None,
        "releases": Release.objects.defer("undo").select_related("curator")[:50],
    }
    return render(request, "taxonomy/releases/releases.html", context)


def _take_step(request: HttpRequest, user: User, form: PublishForm) -> str:
    """Each button's value ends with the version that its page showed."""
    match request.POST.get("do", "").split(":"):
        case ["publish", version]:
            publish_draft(curator=user, note=form.cleaned_data["note"], version=as_id(version))
            return "Published."
        case ["discard", version]:
            discard_draft(curator=user, version=as_id(version), confirmed=form.confirmed)
            return "The draft is discarded."
        case ["roll-back", pk, version]:
            roll_back(curator=user, release=get_object_or_404(Release, pk=as_id(pk)), version=as_id(version))
            return "Rolled back, as a new release."
    raise ValidationError("Choose what to do.")


@needs(Permission.CURATE)
def load_file(request: HttpRequest, user: User) -> HttpResponse:
    form = OntologyForm(posted(request), request.FILES or None)
    if form.is_valid():
        file, axis = form.cleaned_data["file"], form.cleaned_data["axis"] or None
        with form.showing_errors():
            revise_draft(
                curator=user, revise=lambda draft: load_taxonomy(file.read(), draft, axis, file.name)
            )
            return redirect("releases")
    return render(
        request,
        "shared/forms/page.html",
        {"form": form, "title": "Load terms into the draft", "verb": "Load"},
    )


@needs(Permission.CURATE)
def download(request: HttpRequest, user: User) -> HttpResponse:
    if (kind := request.GET.get("format", "csv")) not in _FILES:
        raise Http404
    suffix, media = _FILES[kind]
    response = HttpResponse(
        "\ufeff" if kind == "csv" else "",
        f"{media}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="taxonomy.{suffix}"'},
    )
    dump_taxonomy(response, catalogue().graph, kind)
    return response
