"""Actions, and whether each fix held."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.corrective_actions.actions import plan_action, update_action
from pse_reporting.reviews.corrective_actions.queries import (
    Outcome,
    actions_visible_to,
    is_reviewer_of,
    outcome_of,
    shared_subjects,
    times_recurred,
)
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.reviews.models import Action
from pse_reporting.web.corrective_actions.forms import CheckForm, PlanForm, ProgressForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import history_of
from pse_reporting.web.shared.outcomes import say_what_was_done
from pse_reporting.web.shared.stale_forms import VersionedForm


@needs(Permission.SIGNED_IN)
def action_list(request: HttpRequest, user: User) -> HttpResponse:
    actions = actions_visible_to(user).select_related("owner")
    actions = actions.alias(not_mine=~Q(owner=user)).order_by(
        "dropped", F("done_on").desc(nulls_first=True), "not_mine", "due_on"
    )
    return render(
        request,
        "corrective_actions/list.html",
        {"page": Paginator(actions, 30).get_page(request.GET.get("page")), "today": today()},
    )


@needs(Permission.READ_EVENTS)
def new_action(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_visible_to(user), pk=pk)
    form = PlanForm(posted(request), initial={"terms": shared_subjects(review)})
    del form.fields["dropped"], form.fields["version"]
    if form.is_valid():
        fields = dict(form.cleaned_data)
        scope = {name: fields.pop(name) for name in ("terms", "units")}
        with form.showing_errors():
            plan_action(user=user, action=Action(review=review, **fields), **scope)
            return redirect(f"{reverse('review', args=[pk])}#actions")
    return render(
        request, "shared/forms/page.html", {"form": form, "title": "Add an action", "verb": "Add the action"}
    )


@needs(Permission.READ_EVENTS)
def edit_action(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    action = get_object_or_404(actions_visible_to(user), pk=pk)
    if not is_reviewer_of(user, action):
        raise PermissionDenied
    related = {"owner": action.owner_id, "terms": list(action.terms.all()), "units": list(action.units.all())}
    form = PlanForm(posted(request), initial=vars(action) | related)
    if _saved(request, user, action, form):
        return redirect("action", pk)
    history = history_of(action)[:3] if form.non_field_errors() else []
    return render(
        request, "shared/forms/page.html", {"form": form, "title": "Change the plan", "history": history}
    )


def _saved(request: HttpRequest, user: User, action: Action, form: VersionedForm) -> bool:
    if form.is_valid():
        changes = dict(form.cleaned_data)
        version, news = changes.pop("version"), changes.pop("news", "")
        with form.showing_errors(), form.editing(action):
            changed = update_action(user=user, action=action, changes=changes, version=version, news=news)
            say_what_was_done(request, "Saved." if changed else None)
            return True
        action.refresh_from_db()
    return False


@needs(Permission.SIGNED_IN)
def action_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    action = get_object_or_404(actions_visible_to(user), pk=pk)
    is_reviewer = is_reviewer_of(user, action)
    form = (CheckForm if is_reviewer else ProgressForm)(posted(request), initial=dict(vars(action)))
    if _saved(request, user, action, form):
        return redirect("action", pk)
    outcome = outcome_of(action, user) if is_reviewer else None
    context = {
        "action": action,
        "form": form,
        "is_reviewer": is_reviewer,
        "outcome": outcome,
        "times_recurred": times_recurred(action, user) if action.owner == user else 0,
        "chart": _chart(action, outcome) if outcome and outcome.bars else None,
        "history": history_of(action) if is_reviewer else [],  # it has the reviewers' own words
        "today": today(),
    }
    return render(request, "corrective_actions/action.html", context)


def _chart(action: Action, outcome: Outcome) -> dict[str, Any]:
    """Positions in a 600 by 190 SVG."""
    step, tallest = 560 / len(outcome.bars), max(1, *(bar.counts.events for bar in outcome.bars))
    after = sum(bar.role != "after" for bar in outcome.bars)
    bars = [
        {
            "bar": bar,
            "x": f"{30 + step * (n + 0.5):.1f}",
            "top": f"{160 - 130 * bar.counts.events / tallest:.1f}",
            "url": f"{reverse('events')}?since={bar.first}&until={bar.last}&prevented_by={action.pk}",
        }
        for n, bar in enumerate(outcome.bars)
    ]
    return {
        "bars": bars,
        "width": f"{step * 0.8:.1f}",
        "tallest": tallest,
        "done_x": f"{30 + step * after:.1f}",
    }
