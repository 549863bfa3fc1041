"""Taking up a recommendation as an action."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import visible_to
from pse_reporting.insights.recommender.actions import adopt, review_for
from pse_reporting.reviews.corrective_actions.queries import reviewed_actions
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.web.insights.recommendations.forms import AdoptionForm
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id


@require_POST
@needs(Permission.READ_EVENTS)
def take_up(request: HttpRequest, user: User) -> HttpResponse:
    form = AdoptionForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    kind, _, number = form.cleaned_data["key"].partition(" ")
    earlier = reviewed_actions(user).filter(pk=as_id(number)).first() if kind == "action" else None
    with transaction.atomic():
        if "review" in request.POST:
            review = get_object_or_404(reviews_visible_to(user), pk=as_id(request.POST["review"]))
        else:
            event = get_object_or_404(visible_to(user, uncounted=True), pk=as_id(request.POST.get("event")))
            review = review_for(user=user, event=event)
        had = review.actions.count()
        action = adopt(user=user, review=review, title=form.cleaned_data["title"], earlier=earlier)
    is_new = review.actions.count() > had
    messages.success(
        request,
        f"Added to “{review}”. Check its owner and strength." if is_new else "The review has this already.",
    )
    return redirect("action", action.pk)
