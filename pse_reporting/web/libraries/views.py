"""The libraries, their cases, and adopting one as a lesson."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.exchange.libraries.actions import load_library
from pse_reporting.matching.libraries.actions import describe_library, remove_library
from pse_reporting.matching.libraries.queries import cases_saying, libraries, unread_in
from pse_reporting.matching.models import Library, OutsideCase
from pse_reporting.privacy.actions import adopt_lesson
from pse_reporting.privacy.queries import lesson_adopted_from
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.events.refusals import saying_any_refusal
from pse_reporting.web.libraries.forms import DescriptionForm, LoadForm, NewLibraryForm
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import Form, posted, typed_search
from pse_reporting.web.shared.guards import needs

_CASES_A_PAGE = 20


@needs(Permission.READ_EVENTS)
def library_list(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "libraries/list.html", {"libraries": libraries()})


@needs(Permission.READ_EVENTS)
def library_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    library = get_object_or_404(libraries(), pk=pk)
    words = typed_search(request)
    page = Paginator(cases_saying(library, words), _CASES_A_PAGE).get_page(request.GET.get("page"))
    unread = unread_in(library)
    context = {
        "library": library,
        "words": words,
        "page": page,
        "unread": unread,
        "read": library.case_count - unread,
    }
    return render(request, "libraries/library.html", context)


@needs(Permission.REVIEW)
def new_library(request: HttpRequest, user: User) -> HttpResponse:
    form = NewLibraryForm(posted(request), request.FILES or None)
    if form.is_valid():
        library = form.library()
        if _load(request, user, form, library):
            return redirect("library", library.pk)
    return render(request, "libraries/load.html", {"form": form, "title": "Add a library", "verb": "Add it"})


@needs(Permission.REVIEW)
def load_again(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    library = get_object_or_404(libraries(), pk=pk)
    form = LoadForm(posted(request), request.FILES or None)
    if form.is_valid() and _load(request, user, form, library):
        return redirect("library", pk)
    context = {"form": form, "library": library, "title": "Load the library again", "verb": "Load it"}
    return render(request, "libraries/load.html", context)


def _load(request: HttpRequest, officer: User, form: LoadForm, library: Library) -> bool:
    """Returns False if it was refused, with the reason on the form."""
    with form.showing_errors(), form.reading(request) as file:
        heading = form.cleaned_data["narrative_heading"]
        loaded = load_library(officer=officer, library=library, file=file, narrative_heading=heading)
        messages.success(request, " ".join([str(loaded), *loaded.remarks]))
        return True
    return False


@needs(Permission.REVIEW)
def edit_library(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    library = get_object_or_404(libraries(), pk=pk)
    form = DescriptionForm(library, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            describe_library(officer=user, library=library)
            messages.success(request, "Saved.")
            return redirect("library", pk)
    return render(request, "shared/forms/page.html", {"form": form, "title": "The library's name and source"})


@require_POST
@needs(Permission.REVIEW)
def remove(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    library = get_object_or_404(libraries(), pk=pk)
    form = Form(request.POST)
    form.full_clean()
    with form.showing_errors():
        remove_library(officer=user, library=library, confirmed=form.confirmed)
        messages.success(request, f"Removed “{library}”.")
        return redirect("libraries")
    return ask_again(request, form, "Remove the library", back=reverse("library", args=[pk]))


@needs(Permission.READ_EVENTS)
def case_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    case = _case(pk)
    taxonomy = catalogue()
    context = {
        "case": case,
        "terms": [taxonomy.current(term_id) for term_id in case.term_ids if term_id in taxonomy.terms],
        "adopted": lesson_adopted_from(user, case),
    }
    return render(request, "libraries/case.html", context)


@require_POST
@needs(Permission.REVIEW)
def adopt(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    with saying_any_refusal(request):
        lesson = adopt_lesson(officer=user, case=_case(pk))
        if lesson.published_on:
            messages.info(request, "Someone has adopted it already, as this lesson.")
            return redirect("lesson", lesson.pk)
        messages.success(
            request, "Adopted as a draft, with its credit. Fit it to your hospital, then publish it."
        )
        return redirect("edit-lesson", lesson.pk)
    return redirect("outside-case", pk)


def _case(pk: int) -> OutsideCase:
    return get_object_or_404(OutsideCase.objects.shown().select_related("library"), pk=pk)
