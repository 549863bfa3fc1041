"""The page of per-axis weights."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.matching.feedback import queries
from pse_reporting.matching.feedback.actions import (
    freeze_weights,
    reset_weights,
    resume_learning,
    roll_back_weights,
)
from pse_reporting.matching.feedback.queries import current_weights, last_move, weighted_axes
from pse_reporting.matching.models import WeightSet
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id
from similarity.learning import FEWEST_VOTES_TO_CHECK

_POINTS_DRAWN = 200


@dataclass(frozen=True)
class AxisWeight:
    axis: str
    percent: float
    line: str  # its share over time, as the points of a 200 by 40 SVG
    equal_height: float


@needs(Permission.REVIEW)
def weights_page(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        messages.success(request, _control(request, user))
        return redirect("weights")
    axes, current, history = weighted_axes(), current_weights(), queries.history()
    series = [
        queries.shares(each, axes) for each in [WeightSet(), *reversed(history[:_POINTS_DRAWN]), current]
    ]
    tallest = max((share for shares in series for share in shares.values()), default=1)

    def height(share: float) -> float:
        return round(38 - 36 * share / tallest, 1)

    rows = [
        AxisWeight(
            axis,
            100 * series[-1][axis],
            " ".join(
                f"{200 * n / (len(series) - 1):.1f},{height(shares[axis])}" for n, shares in enumerate(series)
            ),
            height(1 / len(axes)),
        )
        for axis in axes
    ]
    # The set in force is listed even if it differs too little from the last to count as a move.
    listed = history | WeightSet.objects.filter(pk=current.pk)
    page = Paginator(listed.select_related("officer"), 20).get_page(request.GET.get("page"))
    context = {
        "current": current,
        "last_move": last_move(),
        "rows": rows,
        "page": page,
        "history": [(each, [100 * share for share in queries.shares(each, axes).values()]) for each in page],
        "fewest_votes": FEWEST_VOTES_TO_CHECK,
    }
    return render(request, "weights/weights.html", context)


def _control(request: HttpRequest, officer: User) -> str:
    verb, _, target = request.POST.get("do", "").partition(":")
    match verb:
        case "freeze":
            freeze_weights(officer=officer)
            return "The weights are frozen. Votes are still kept."
        case "resume":
            resume_learning(officer=officer)
            return "The weights will follow the votes again."
        case "reset":
            reset_weights(officer=officer)
            if current_weights().frozen:
                return "The weights are equal again, and still frozen."
            return "The weights are equal again. Only new votes will move them."
        case "roll-back":
            roll_back_weights(officer=officer, to=get_object_or_404(WeightSet, pk=as_id(target)))
            return "The weights are rolled back, and frozen so that they stay there."
    raise BadRequest
