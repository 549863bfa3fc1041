"""Taking up a recommendation as a corrective action."""

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.insights.recommender.actions import Adoption, adopt_for_event, adopt_for_review
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.web.insights.recommendations.forms import AdoptionForm
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.opened_events import event_or_404
from pse_reporting.web.shared.requests import as_id


@require_POST
@needs(Permission.READ_EVENTS)
def take_up(request: HttpRequest, user: User) -> HttpResponse:
    form = AdoptionForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    try:
        adoption = _adopt(request, user, title=form.cleaned_data["title"], key=form.cleaned_data["key"])
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
        page = "review" if "review" in request.POST else "event"
        return redirect(page, as_id(request.POST[page]))
    corrective_action = adoption.corrective_action
    if adoption.is_new:
        followed = corrective_action.review or corrective_action.event
        messages.success(request, f"Added to “{followed}”. Check its owner and strength.")
    else:
        messages.success(request, "This is planned already.")
    return redirect("action", corrective_action.pk)


def _adopt(request: HttpRequest, user: User, *, title: str, key: str) -> Adoption:
    """The button is on a review's page or on an event's."""
    if "review" in request.POST:
        review = get_object_or_404(reviews_visible_to(user), pk=as_id(request.POST["review"]))
        return adopt_for_review(user=user, review=review, title=title, key=key)
    event = event_or_404(user, as_id(request.POST.get("event")))
    return adopt_for_event(user=user, event=event, title=title, key=key)
