"""The pages for corrective actions, and for whether each fix held."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.remembering import remembering
from pse_reporting.reviews.corrective_actions.actions import (
    accept_action,
    aim_action,
    plan_action,
    send_action_back,
    update_action,
)
from pse_reporting.reviews.corrective_actions.queries import (
    actions_visible_to,
    aim_of,
    chart_of,
    is_reviewer_of,
    may_plan_alone,
    outcome_of,
    require_reviewer_of,
    times_recurred,
    verifiers_of,
)
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.reviews.models import VERDICTS_IN_WORDS, Action
from pse_reporting.reviews.safety_alerts.queries import alerts_visible_to
from pse_reporting.web.corrective_actions.forms import (
    CheckForm,
    NewPlanForm,
    PlanForm,
    ProgressForm,
    ProposedTermsForm,
    VerifyForm,
)
from pse_reporting.web.events.refusals import latest_if_refused
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import history_of
from pse_reporting.web.shared.opened_events import event_or_404
from pse_reporting.web.shared.outcomes import say_what_was_done
from pse_reporting.web.shared.stale_forms import VersionedForm


@needs(Permission.READ_EVENTS)
def new_action(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_visible_to(user), pk=pk)
    return _plan(request, user, Action(review=review), reverse("review", args=[pk], fragment="actions"))


@needs(Permission.READ_EVENTS)
def new_action_for_event(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = event_or_404(user, pk)
    return _plan(request, user, Action(event=event), reverse("event-handling", args=[pk]))


@needs(Permission.READ_EVENTS)
def new_action_alone(request: HttpRequest, user: User) -> HttpResponse:
    if not may_plan_alone(user):
        raise PermissionDenied
    return _plan(request, user, Action(), reverse("actions"))


@needs(Permission.READ_EVENTS)
def new_action_for_alert(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    alert = get_object_or_404(alerts_visible_to(user), pk=pk)
    if not may_plan_alone(user):
        raise PermissionDenied
    afterwards = reverse("safety-alert", args=[pk], fragment="actions")
    return _plan(request, user, Action(safety_alert=alert), afterwards)


def _plan(request: HttpRequest, user: User, unsaved: Action, afterwards: str) -> HttpResponse:
    form = NewPlanForm(unsaved, posted(request))
    if form.is_valid():
        with form.showing_errors():
            plan_action(
                user=user,
                action=form.instance,
                terms=form.cleaned_data["terms"],
                units=form.cleaned_data["units"],
            )
            return redirect(afterwards)
    context = {"form": form, "action": unsaved, "title": "Add an action", "verb": "Add the action"}
    return render(request, "corrective_actions/form.html", context)


@needs(Permission.READ_EVENTS)
def edit_action(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    action = get_object_or_404(actions_visible_to(user), pk=pk)
    require_reviewer_of(user, action)
    form = PlanForm(action, posted(request))
    if form.is_valid() and _save(request, user, action, form):
        return redirect("action", pk)
    context = {
        "form": form,
        "action": action,
        "title": "Change the plan",
        "history": latest_if_refused(form, partial(history_of, action)),
    }
    return render(request, "corrective_actions/form.html", context)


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
    actions = actions_visible_to(user).select_related("review__lead", "owner", "recorded_by", "accepted_by")
    action = get_object_or_404(actions, pk=pk)
    is_reviewer = is_reviewer_of(user, action)
    form_class = CheckForm if is_reviewer else ProgressForm
    form = form_class(action, posted(request), request.FILES or None)
    if form.is_valid() and _save(request, user, action, form):
        return redirect("action", pk)
    return _draw_action(request, user, action, form, is_reviewer=is_reviewer)


@remembering()
def _draw_action(
    request: HttpRequest, user: User, action: Action, form: ProgressForm, *, is_reviewer: bool
) -> HttpResponse:
    context = {
        "action": action,
        "terms": aim_of(action).planned_terms,
        "units": action.units.all(),
        "form": form,
        "is_reviewer": is_reviewer,
        "files": action.files.defer("data"),
        "verifiers": verifiers_of(action) if action.said_done_on else set(),
        "times_recurred": times_recurred(action, user) if action.owner == user else 0,
        "today": today(),
    }
    if is_reviewer:
        context.update(_for_reviewers_only(user, action))
    return render(request, "corrective_actions/action.html", context)


@needs(Permission.READ_EVENTS)
def verify_action(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    action = get_object_or_404(actions_visible_to(user), pk=pk)
    if user.pk not in verifiers_of(action):
        raise PermissionDenied
    form = VerifyForm(posted(request), initial={"version": action.version})
    if form.is_valid():
        version = form.cleaned_data["version"]
        with form.showing_errors(), form.editing(action):
            if form.cleaned_data["decision"] == VerifyForm.ACCEPT:
                accept_action(user=user, action=action, version=version, confirmed=form.confirmed)
                messages.success(request, "Accepted. It now counts as done.")
            else:
                send_action_back(
                    user=user, action=action, reason=form.cleaned_data["reason"], version=version
                )
                messages.success(request, "Sent back to its owner.")
            return redirect("action", pk)
    context = {
        "action": action,
        "files": action.files.defer("data"),
        "form": form,
        "title": "Verify the action",
        "history": latest_if_refused(form, partial(history_of, action)),
    }
    return render(request, "corrective_actions/verify.html", context)


def _for_reviewers_only(user: User, action: Action) -> dict[str, Any]:
    """An owner may see none of the events that these tell of."""
    aim = aim_of(action)
    context: dict[str, Any] = {"history": history_of(action), "terms": aim.required_terms}
    if not aim.planned_terms:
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
    upload = changes.pop("upload", None)
    with form.showing_errors(), form.editing(action):
        changed = update_action(
            user=user, action=action, changes=changes, version=version, news=news, upload=upload
        )
        say_what_was_done(request, "Saved." if changed else None)
        return True
    action.refresh_from_db()  # The page must not show what was refused.
    return False
