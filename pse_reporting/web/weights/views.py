"""The page of per-axis weights."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils.formats import localize

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.matching.feedback.actions import (
    freeze_weights,
    reset_weights,
    resume_learning,
    roll_back_weights,
)
from pse_reporting.matching.feedback.queries import (
    axis_lines,
    current_weights,
    history_with,
    percentages,
)
from pse_reporting.matching.models import WeightSet
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id
from similarity.learning import FEWEST_VOTES_TO_CHECK

_ROWS_A_PAGE = 20


@needs(Permission.REVIEW)
def weights_page(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        messages.success(request, _do_what_was_pressed(request, user))
        return redirect("weights")
    current = current_weights()
    page = Paginator(history_with(current), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "current": current,
        "votes": f"{localize(current.votes)} vote{pluralize(current.votes)}",
        "voters": f"{localize(current.voters)} signed-in {pluralize(current.voters, 'person,people')}",
        "lines": axis_lines(current),
        "page": page,
        "history": [(weight_set, percentages(weight_set)) for weight_set in page],
        "fewest_votes": FEWEST_VOTES_TO_CHECK,
    }
    return render(request, "weights/weights.html", context)


def _do_what_was_pressed(request: HttpRequest, officer: User) -> str:
    """Call the button's action, and return what to tell the officer."""
    verb, _, weight_set_id = request.POST.get("do", "").partition(":")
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
                return "The weights are the defaults again, and still frozen."
            return "The weights are the defaults again. Only new votes will move them."
        case "roll-back":
            earlier = get_object_or_404(WeightSet, pk=as_id(weight_set_id))
            roll_back_weights(officer=officer, to=earlier)
            return "The weights are rolled back, and frozen so that they stay there."
    raise BadRequest
