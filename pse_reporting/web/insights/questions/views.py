"""The answer to a question, and taking up a recommendation."""

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from patterns.questions import Asks
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.visibility import units_in_scope, visible_to
from pse_reporting.insights.questions.answers import goes_with, tried_for
from pse_reporting.insights.recommender.recommendations import adopt, review_for
from pse_reporting.reviews.corrective_actions.effects import reviewed_actions
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.web.events.views import filtered
from pse_reporting.web.insights.trends.charts import events_url
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id

_ASKS = {
    Asks.GOES_WITH: "What goes with these events",
    Asks.TRIED: "What has been tried",
    Asks.EVENTS: "Which events there are",
}


class AdoptionForm(Form):
    title = forms.CharField(max_length=300)
    key = forms.CharField(required=False)


@needs(Permission.READ_EVENTS)
def answer(request: HttpRequest, user: User) -> HttpResponse:
    events, context = filtered(request, user, visible_to(user))
    asks, chosen = request.GET.get("asks", Asks.GOES_WITH), context["form"].cleaned_data
    terms, narrowed = list(chosen.get("terms") or []), request.GET.copy()
    for name in ("asks", "asked", "unused"):
        narrowed.pop(name, None)
    is_foreign = chosen.get("unit") and chosen["unit"] not in units_in_scope(user)
    context |= {
        "is_answered": not is_foreign and (context["is_narrowed"] or not request.GET.get("unused")),
        "is_foreign": is_foreign,
        "asks": asks,
        "choices": _ASKS.items(),
        "chosen": chosen,
        "count": events.count(),
        "events": newest_first(with_details(events))[:10],
        "within": events_url(narrowed, {}).partition("?")[2],
        "edges": goes_with(events, terms) if asks == Asks.GOES_WITH else [],
        "recommendations": tried_for(user, events, terms) if asks == Asks.TRIED else [],
        "today": today(),
    }
    return render(request, "insights/answer.html", context)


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
