"""An officer's pages for starting and running a study, and the list of studies."""

from functools import partial
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.studies.actions import (
    close_study,
    count_as_votes,
    invite_raters,
    open_sampled_term_study,
    open_study,
    record_consensus,
    remove_rater,
)
from pse_reporting.studies.models import Study
from pse_reporting.studies.queries import (
    case_results,
    chance_chart,
    closed_studies_run_by,
    disputed_pairs,
    invitations,
    raters_with_progress,
    research_is_on,
    scatter_points,
    studies_run_by,
    term_results,
)
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id
from pse_reporting.web.studies.forms import ConsensusForm, RatersForm, StudyForm, TermStudyForm


@needs(Permission.SIGNED_IN)
def study_list(request: HttpRequest, user: User) -> HttpResponse:
    if not research_is_on():
        return _say_it_is_off(request)
    context = {"studies": studies_run_by(user), "invitations": invitations(user)}
    return render(request, "studies/list.html", context)


@needs(Permission.REVIEW)
def new_study(request: HttpRequest, user: User) -> HttpResponse:
    if not research_is_on():
        return _say_it_is_off(request)
    form = StudyForm(user, posted(request), initial={"queries": request.GET.get("query", "")})
    if form.is_valid():
        with form.showing_errors():
            study = open_study(officer=user, **form.cleaned_data)
            return redirect("study", study.pk)
    context = {"form": form, "title": "Start an expert review", "verb": "Sample the cases"}
    return render(request, "shared/forms/page.html", context)


@needs(Permission.REVIEW)
def new_term_study(request: HttpRequest, user: User) -> HttpResponse:
    if not research_is_on():
        return _say_it_is_off(request)
    form = TermStudyForm(posted(request))
    if form.is_valid():
        chosen = form.cleaned_data
        with form.showing_errors():
            study = open_sampled_term_study(
                officer=user,
                title=chosen["title"],
                kind=chosen["kind"],
                axis=chosen["axis"],
                count=chosen["count"],
                given_pairs=chosen["pairs"],
                practice_count=chosen["practice"],
                seconds=chosen["seconds"],
                raters=chosen["raters"],
            )
            return redirect("study", study.pk)
    context = {"form": form, "title": "Start a study of term pairs", "verb": "Start the study"}
    return render(request, "shared/forms/page.html", context)


def _say_it_is_off(request: HttpRequest) -> HttpResponse:
    """The other pages each belong to a study, and so are never asked for while it is off."""
    return render(request, "studies/off.html", status=HTTPStatus.NOT_FOUND)


@needs(Permission.REVIEW)
def study_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    study = get_object_or_404(studies_run_by(user), pk=pk)
    if "do" in request.POST:
        return _final_step(request, user, study)
    form = RatersForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            invite_raters(officer=user, study=study, users=form.cleaned_data["raters"])
            return redirect("study", pk)
    context = {"study": study, "form": form, "pair_count": study.pairs.count(), **_progress_or_results(study)}
    return render(request, "studies/study.html", context)


def _progress_or_results(study: Study) -> dict[str, Any]:
    if not study.closed_on:
        return {"raters": raters_with_progress(study)}
    if study.is_of_cases:
        results_for_cases = case_results(study)
        return {"results": results_for_cases, "chart": chance_chart(results_for_cases)}
    results_for_terms = term_results(study)
    return {"results": results_for_terms, "points": scatter_points(results_for_terms)}


def _final_step(request: HttpRequest, user: User, study: Study) -> HttpResponse:
    """Take a step that cannot be undone, once the officer has confirmed it."""
    match request.POST["do"].split(":"):
        case ["close"]:
            title = "Close the study"
            step = partial(close_study, study=study)
        case ["count"]:
            title = "Count the ratings as votes"
            step = partial(count_as_votes, study=study)
        case ["remove", rater_id]:
            rater = get_object_or_404(study.raters, pk=as_id(rater_id))
            title = f"Remove {rater.user}"
            step = partial(remove_rater, rater=rater)
        case _:
            raise BadRequest
    form = Form(request.POST)
    with form.showing_errors():
        step(officer=user, confirmed=form.confirmed)
        return redirect("study", study.pk)
    return ask_again(request, form, title, back=request.path)


@needs(Permission.REVIEW)
def consensus(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    study = get_object_or_404(closed_studies_run_by(user), pk=pk)
    if not study.is_of_cases:
        raise Http404
    form = ConsensusForm(disputed_pairs(study), posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                record_consensus(officer=user, study=study, values=form.values())
            messages.success(request, "The consensus is recorded.")
            return redirect("study", pk)
    return render(request, "studies/consensus.html", {"study": study, "form": form})
