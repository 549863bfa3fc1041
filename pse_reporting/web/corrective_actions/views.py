"""The pages for corrective actions, and for whether each fix held."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.corrective_actions.actions import aim_action, plan_action, update_action
from pse_reporting.reviews.corrective_actions.queries import (
    actions_to_list,
    actions_visible_to,
    chart_of,
    is_reviewer_of,
    outcome_of,
    planned_terms,
    require_reviewer_of,
    required_terms,
    times_recurred,
)
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.reviews.models import VERDICTS_IN_WORDS, Action
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.corrective_actions.forms import (
    CheckForm,
    NewPlanForm,
    PlanForm,
    ProgressForm,
    ProposedTermsForm,
)
from pse_reporting.web.events.refusals import latest_if_refused
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import history_of
from pse_reporting.web.shared.outcomes import say_what_was_done
from pse_reporting.web.shared.stale_forms import VersionedForm

_ACTIONS_A_PAGE = 30


@needs(Permission.SIGNED_IN)
def action_list(request: HttpRequest, user: User) -> HttpResponse:
    page = Paginator(actions_to_list(user), _ACTIONS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "corrective_actions/list.html", {"page": page, "today": today()})


@needs(Permission.READ_EVENTS)
def new_action(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_visible_to(user), pk=pk)
    form = NewPlanForm(review, posted(request))
    if form.is_valid():
        with form.showing_errors():
            plan_action(
                user=user,
                action=form.instance,
                terms=form.cleaned_data["terms"],
                units=form.cleaned_data["units"],
            )
            return redirect(reverse("review", args=[pk], fragment="actions"))
    context = {"form": form, "title": "Add an action", "verb": "Add the action"}
    return render(request, "shared/forms/page.html", context)


@needs(Permission.READ_EVENTS)
def edit_action(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    action = get_object_or_404(actions_visible_to(user), pk=pk)
    require_reviewer_of(user, action)
    form = PlanForm(action, posted(request))
    if form.is_valid() and _save(request, user, action, form):
        return redirect("action", pk)
    context = {
        "form": form,
        "title": "Change the plan",
        "history": latest_if_refused(form, partial(history_of, action)),
    }
    return render(request, "shared/forms/page.html", context)


@require_POST
@needs(Permission.READ_EVENTS)
def accept_proposed_terms(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    action = get_object_or_404(actions_visible_to(user), pk=pk)
    require_reviewer_of(user, action)
    form = ProposedTermsForm(action, request.POST)
    if form.is_valid():
        with form.showing_errors():
            aim_action(user=user, action=action, terms=form.cleaned_data["terms"])
            messages.success(request, "Saved.")
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))
    return redirect("action", pk)


@needs(Permission.SIGNED_IN)
def action_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    action = get_object_or_404(actions_visible_to(user), pk=pk)
    is_reviewer = is_reviewer_of(user, action)
    form_class = CheckForm if is_reviewer else ProgressForm
    form = form_class(action, posted(request))
    if form.is_valid() and _save(request, user, action, form):
        return redirect("action", pk)
    context = {
        "action": action,
        "terms": planned_terms(action, catalogue()),
        "units": action.units.all(),
        "form": form,
        "is_reviewer": is_reviewer,
        "times_recurred": times_recurred(action, user) if action.owner == user else 0,
        "today": today(),
    }
    if is_reviewer:
        context.update(_for_reviewers_only(user, action))
    return render(request, "corrective_actions/action.html", context)


def _for_reviewers_only(user: User, action: Action) -> dict[str, Any]:
    """An owner may see none of the events that these tell of."""
    context: dict[str, Any] = {"history": history_of(action), "terms": required_terms(action, catalogue())}
    if not action.terms.exists():
        context["proposal"] = ProposedTermsForm(action)
    outcome = outcome_of(action, user)
    if outcome:
        context["effect"] = outcome.effect
        context["verdict"] = VERDICTS_IN_WORDS[outcome.effect.verdict]
        context["chart"] = chart_of(outcome)
    return context


def _save(request: HttpRequest, user: User, action: Action, form: VersionedForm) -> bool:
    """Returns False if it was refused, with the reason on the form."""
    changes = dict(form.cleaned_data)
    version = changes.pop("version")
    news = changes.pop("news", "")
    with form.showing_errors(), form.editing(action):
        changed = update_action(user=user, action=action, changes=changes, version=version, news=news)
        say_what_was_done(request, "Saved." if changed else None)
        return True
    action.refresh_from_db()  # The page must not show what was refused.
    return False
