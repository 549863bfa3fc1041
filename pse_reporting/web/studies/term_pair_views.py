"""The rating study of term pairs: starting one, rating against the clock, and its results."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.studies.actions import open_term_study, rate_pair
from pse_reporting.studies.models import Rater, Study
from pse_reporting.studies.queries import SCALE, pairs_in_order, sample_term_pairs, term_results
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id
from pse_reporting.web.studies.forms import TermStudyForm


@needs(Permission.REVIEW)
def new_term_study(request: HttpRequest, user: User) -> HttpResponse:
    form = TermStudyForm(posted(request))
    if form.is_valid():
        chosen = dict(form.cleaned_data)
        axis, count = chosen.pop("axis"), chosen.pop("count")
        chosen["pairs"] = chosen["pairs"] or sample_term_pairs(axis, count)
        chosen["practice"] = sample_term_pairs(axis, chosen["practice"], chosen["pairs"])
        with form.showing_errors():
            return redirect("study", open_term_study(officer=user, **chosen).pk)
    return render(
        request,
        "shared/forms/page.html",
        {"form": form, "title": "Start a study of term pairs", "verb": "Start the study"},
    )


def rate_terms(request: HttpRequest, rater: Rater) -> HttpResponse:
    """A pair is judged once. The browser measures the time, so that the network's does not count."""
    study, pairs = rater.study, pairs_in_order(rater)
    judged = set(rater.ratings.values_list("pair", flat=True))
    position, pair = next(((n, pair) for n, pair in enumerate(pairs, 1) if pair.pk not in judged), (0, None))
    if request.method == "POST":
        if pair and pair.pk == as_id(request.POST.get("pair")):
            latency = min(as_id(request.POST.get("latency")), 10**8) or None
            in_time = request.POST.get("value", "").isdigit() and (latency or 0) <= 1000 * (
                study.seconds or 0
            )
            try:
                rate_pair(
                    rater=rater,
                    pair=pair,
                    value=min(as_id(request.POST["value"]), SCALE) if in_time else None,
                    latency_ms=latency,
                )
            except ValidationError as error:  # closed a moment ago
                raise Http404 from error
            if not in_time:
                return redirect(f"{request.path}?missed=1")
        return redirect(f"{request.path}?started=1")
    context = {"study": study, "pair": pair, "position": position, "total": len(pairs), "scale": SCALE}
    return render(request, "studies/rate_terms.html", context)


def results_context(study: Study) -> dict[str, Any]:
    """With each pair's place in a 600 by 300 SVG."""
    found = term_results(study)
    points = [
        (each, f"{50 + 530 * each.mean / SCALE:.1f}", f"{260 - 250 * each.pair.scores['default']:.1f}")
        for each in found.rated
    ]
    return {"results": found, "points": points}


def results_table(study: Study) -> tuple[list[str], list[list[object]]]:
    found = term_results(study)
    figures = found.iccs | {f"Spearman, {method}": both for method, both in found.spearman.items()}
    return ["statistic", "all_pairs", "well_agreed_pairs"], [[name, *both] for name, both in figures.items()]


def ratings_table(study: Study) -> tuple[list[str], list[list[object]]]:
    agreed = {each.pair.pk for each in term_results(study).rated if each.is_well_agreed}
    rows: list[list[object]] = [
        [
            pair.first,
            pair.second,
            rating.rater.user.username,
            rating.value,
            rating.latency_ms,
            int(pair.pk in agreed),
            *(pair.scores[m] for m in study.methods),
        ]
        for pair in study.pairs.filter(practice=False)
        .select_related("first", "second")
        .prefetch_related("ratings__rater__user")
        for rating in pair.ratings.all()
    ]
    return ["first", "second", "rater", "rating", "latency_ms", "well_agreed", *study.methods], rows
