"""Expert review: running a study, and rating in one."""

from functools import partial
from typing import Any

import numpy as np
from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ontology.tables import write_table
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.audit import actions as audit
from pse_reporting.studies.actions import (
    close_study,
    count_as_votes,
    invite_raters,
    open_study,
    rate_pair,
    record_consensus,
    remove_rater,
)
from pse_reporting.studies.models import Relevance, Study
from pse_reporting.studies.queries import (
    METHODS,
    Results,
    gold_standard,
    invitations,
    pairs_in_order,
    ratings_of,
    results,
    studies_run_by,
)
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id
from pse_reporting.web.studies import term_pair_views
from pse_reporting.web.studies.forms import ConsensusForm, RatersForm, StudyForm


@needs(Permission.SIGNED_IN)
def study_list(request: HttpRequest, user: User) -> HttpResponse:
    return render(
        request, "studies/list.html", {"studies": studies_run_by(user), "invitations": invitations(user)}
    )


@needs(Permission.REVIEW)
def new_study(request: HttpRequest, user: User) -> HttpResponse:
    form = StudyForm(user, posted(request), initial={"queries": request.GET.get("query", "")})
    if form.is_valid():
        with form.showing_errors():
            return redirect("study", open_study(officer=user, **form.cleaned_data).pk)
    return render(
        request,
        "shared/forms/page.html",
        {"form": form, "title": "Start an expert review", "verb": "Sample the cases"},
    )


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
    context = {
        "study": study,
        "form": form,
        "pairs": study.pairs.count(),
        "raters": study.raters.select_related("user").annotate(rated=Count("ratings")).order_by("pk"),
    }
    if study.closed_on and study.kind != Study.Kind.CASES:
        context |= term_pair_views.results_context(study)
    elif study.closed_on:  # until then nobody sees a score, so that an officer can rate too
        found = results(study)
        rows = [(name, METHODS[name][0], outcome) for name, outcome in found.methods.items()]
        context |= {"results": found, "rows": rows, "plot": _plot(found) if rows else None}
    return render(request, "studies/study.html", context)


def _final_step(request: HttpRequest, user: User, study: Study) -> HttpResponse:
    match request.POST["do"].split(":"):
        case ["close"]:
            title = "Close the study"
            step = partial(close_study, study=study)
        case ["count"]:
            title = "Count the ratings as votes"
            step = partial(count_as_votes, study=study)
        case ["remove", pk]:
            rater = get_object_or_404(study.raters, pk=as_id(pk))
            title = f"Remove {rater.user}"
            step = partial(remove_rater, rater=rater)
        case _:
            raise BadRequest
    form = Form(request.POST)
    with form.showing_errors():
        step(officer=user, confirmed=form.confirmed)
        return redirect("study", study.pk)
    return ask_again(request, form, title, back=request.path)


def _plot(found: Results) -> dict[str, Any]:
    """Positions in a 600-wide SVG whose axis runs from 0 to 100%."""
    ratios, counts = np.unique(found.by_chance, return_counts=True)
    base = 130 + 18 * len(found.methods)
    return {
        "base": base,
        "height": base + 40,
        "mean": float(found.by_chance.mean()),
        "bar_width": f"{max(1, min(30, 900 / found.judged)):.1f}",
        "bars": [
            {
                "ratio": ratio,
                "count": count,
                "x": f"{25 + 550 * ratio:.1f}",
                "top": f"{base - 110 * count / counts.max():.1f}",
            }
            for ratio, count in zip(ratios.tolist(), counts.tolist(), strict=True)
        ],
        "marks": [
            {
                "name": name,
                "x": f"{25 + 550 * outcome.ratio:.1f}",
                "top": 14 + 18 * n,
                "is_low": outcome.ratio < 0.3,
            }
            for n, (name, outcome) in enumerate(
                sorted(found.methods.items(), key=lambda each: -each[1].ratio)
            )
        ],
        "ticks": [(percent, 25 + 11 * percent // 2) for percent in range(0, 101, 20)],
    }


@needs(Permission.SIGNED_IN)
def rate(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    rater = get_object_or_404(invitations(user), study=pk)
    if rater.study.kind != Study.Kind.CASES:
        return term_pair_views.rate_terms(request, rater)
    pairs = pairs_in_order(rater)
    position = as_id(request.GET.get("case"))
    if position > len(pairs):
        raise Http404
    if request.method == "POST":
        if not position or (value := as_id(request.POST.get("value"))) not in Relevance.values:
            raise BadRequest
        try:
            rate_pair(rater=rater, pair=pairs[position - 1], value=value)
        except ValidationError as error:  # closed a moment ago
            raise Http404 from error
        return redirect(f"{request.path}?case={position + 1}" if position < len(pairs) else request.path)
    given = dict(rater.ratings.values_list("pair", "value"))
    position = position or next((n for n, pair in enumerate(pairs, 1) if pair.pk not in given), 0)
    context = {"study": rater.study, "position": position, "total": len(pairs), "scale": Relevance.choices}
    if position:
        pair = pairs[position - 1]
        assert pair.query and pair.match
        # The texts alone: no name, patient reference, tag or score.
        context |= {"query": pair.query.narrative, "match": pair.match.narrative, "given": given.get(pair.pk)}
    return render(request, "studies/rate.html", context)


def _closed(user: User, pk: int) -> Study:
    return get_object_or_404(studies_run_by(user).exclude(closed_on=None), pk=pk)


@needs(Permission.REVIEW)
def consensus(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    if (study := _closed(user, pk)).kind != Study.Kind.CASES:
        raise Http404
    pairs = study.pairs.prefetch_related("ratings", "query__reports", "match__reports")
    disputed = [pair for pair in pairs if len(set(ratings_of(pair))) != 1]
    form = ConsensusForm(disputed, posted(request))
    if form.is_valid():
        with form.showing_errors():
            with form.overwriting():
                record_consensus(officer=user, study=study, values=form.values())
            messages.success(request, "The consensus is recorded.")
            return redirect("study", pk)
    return render(request, "studies/consensus.html", {"study": study, "form": form})


def _download(
    user: User, study: Study, name: str, columns: list[str], rows: list[list[object]]
) -> HttpResponse:
    audit.record(user, "study.exported", study)
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="study-{study.pk}-{name}.csv"'
    write_table(response, columns, rows)
    return response


@needs(Permission.REVIEW)
def results_csv(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    if (study := _closed(user, pk)).kind != Study.Kind.CASES:
        return _download(user, study, "results", *term_pair_views.results_table(study))
    found = results(study)
    columns = [
        "measure",
        "agreement_ratio",
        "t",
        "t_test_p",
        "permutation_p",
        "random_mean",
        "cases",
        "rater_agreement",
        "rater_kappa",
    ]
    raters = [found.raters.share, found.raters.kappa] if found.raters else [None, None]
    rows = [
        [name, *vars(outcome).values(), float(found.by_chance.mean()), found.judged, *raters]
        for name, outcome in found.methods.items()
    ]
    if "random" in request.GET:
        ratios, counts = np.unique(found.by_chance, return_counts=True)
        columns, rows = (
            ["agreement_ratio", "random_labelings"],
            list(map(list, zip(ratios.tolist(), counts.tolist(), strict=True))),
        )
    return _download(user, study, "results", columns, rows)


@needs(Permission.REVIEW)
def ratings_csv(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    if (study := _closed(user, pk)).kind != Study.Kind.CASES:
        return _download(user, study, "ratings", *term_pair_views.ratings_table(study))
    raters = list(study.raters.select_related("user"))
    rows = []
    for pair in study.pairs.select_related("query", "match").prefetch_related("ratings"):
        given = {rating.rater_id: rating.value for rating in pair.ratings.all()}
        scores = [pair.scores[method] for method in study.methods]
        rows.append(
            [pair.query, pair.match, *scores, *(given.get(r.pk) for r in raters), gold_standard(pair)]
        )
    columns = [
        "query",
        "match",
        *study.methods,
        *(f"rating by {r.user.username}" for r in raters),
        "gold_standard",
    ]
    return _download(user, study, "ratings", columns, rows)
