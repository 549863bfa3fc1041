"""Safety alerts: adding one, seeing whether it has happened here, and following it up."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import scope_of
from pse_reporting.matching.libraries.queries import elsewhere_like
from pse_reporting.matching.search.queries import Options
from pse_reporting.reviews.corrective_actions.queries import actions_visible_to, follow_ups, may_plan_alone
from pse_reporting.reviews.models import SafetyAlert
from pse_reporting.reviews.safety_alerts.actions import (
    add_alert,
    close_alert,
    delete_alert,
    dismiss_flag,
    edit_alert,
    reopen_alert,
)
from pse_reporting.reviews.safety_alerts.queries import (
    alerts_visible_to,
    as_listed,
    flags_seen_by,
    happened_here,
    query_of,
)
from pse_reporting.reviews.unit_requests.queries import answers_to, owed_by_own_units
from pse_reporting.web.events.refusals import saying_any_refusal
from pse_reporting.web.safety_alerts.forms import AlertForm, NewAlertForm
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs

_ALERTS_A_PAGE = 25
_FLAGS_A_PAGE = 10
_CASES_UNFOLDED = 4
_STEP_TITLES = {"close": "Close the alert", "reopen": "Reopen the alert", "delete": "Delete the alert"}


@needs(Permission.READ_EVENTS)
def alert_list(request: HttpRequest, user: User) -> HttpResponse:
    open_first = alerts_visible_to(user).defer("text").order_by(F("closed_on").desc(nulls_first=True), "-pk")
    page = Paginator(open_first, _ALERTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "rows": as_listed(user, page), "owed": owed_by_own_units(user), "today": today()}
    return render(request, "safety_alerts/list.html", context)


@needs(Permission.REVIEW)
def new_alert(request: HttpRequest, user: User) -> HttpResponse:
    form = NewAlertForm(posted(request))
    if form.is_valid():
        alert = SafetyAlert(**form.cleaned_data)
        with form.showing_errors():
            add_alert(officer=user, alert=alert, confirmed=form.confirmed)
            return redirect("safety-alert", alert.pk)
    context = {"form": form, "title": "Add a safety alert", "verb": "Add it, and see if it has happened here"}
    return render(request, "shared/forms/page.html", context)


@needs(Permission.READ_EVENTS)
def alert_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    alert = get_object_or_404(
        alerts_visible_to(user).select_related("added_by").prefetch_related("terms"), pk=pk
    )
    here = happened_here(user, alert)
    cases = here.closest or here.distant
    context = {
        "alert": alert,
        "here": here,
        "first_cases": here.closest[:_CASES_UNFOLDED],
        "more_cases": here.closest[_CASES_UNFOLDED:] or here.distant,
        "follow_ups": follow_ups(user, [case.event for case in cases]),
        "elsewhere": elsewhere_like(user, [query_of(alert)], Options()),
        "answers": answers_to(user, alert),
        "actions": actions_visible_to(user).filter(safety_alert=alert).select_related("owner"),
        "may_plan": may_plan_alone(user),
        "today": today(),
        **_flags_context(request, user, alert),
    }
    return render(request, "safety_alerts/alert.html", context)


def _flags_context(request: HttpRequest, user: User, alert: SafetyAlert) -> dict[str, Any]:
    flags = flags_seen_by(user).filter(safety_alert=alert).order_by("is_dismissed", "-event")
    with_events = flags.select_related("event__unit").prefetch_related("event__reports", "event__annotations")
    page = Paginator(with_events, _FLAGS_A_PAGE).get_page(request.GET.get("page"))
    scope = scope_of(user)
    return {
        "page": page,
        "flags": [(flag, scope.oversees(flag.event)) for flag in page],
        "flagged_count": flags.filter(is_dismissed=False).count(),
    }


@needs(Permission.REVIEW)
def edit(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    alert = get_object_or_404(alerts_visible_to(user), pk=pk)
    form = AlertForm(alert, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            edit_alert(officer=user, alert=alert, terms=form.cleaned_data["terms"])
            messages.success(request, "Saved.")
            return redirect("safety-alert", pk)
    return render(
        request, "safety_alerts/form.html", {"form": form, "alert": alert, "title": "Edit the alert"}
    )


@require_POST
@needs(Permission.REVIEW)
def take_step(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    alert = get_object_or_404(alerts_visible_to(user), pk=pk)
    step = request.POST.get("step", "")
    if step not in _STEP_TITLES:
        raise BadRequest
    form = Form(request.POST)
    form.full_clean()
    with form.showing_errors():
        if step == "delete":
            delete_alert(officer=user, alert=alert, confirmed=form.confirmed)
            messages.success(request, "Deleted.")
            return redirect("safety-alerts")
        if step == "close":
            close_alert(officer=user, alert=alert, confirmed=form.confirmed)
        else:
            reopen_alert(officer=user, alert=alert)
        return redirect("safety-alert", pk)
    return ask_again(request, form, _STEP_TITLES[step], back=reverse("safety-alert", args=[pk]))


@require_POST
@needs(Permission.REVIEW)
def judge_flag(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    flag = get_object_or_404(flags_seen_by(user), pk=pk)
    with saying_any_refusal(request):
        dismiss_flag(officer=user, flag=flag, is_dismissed="dismiss" in request.POST)
        return redirect(reverse("safety-alert", args=[flag.safety_alert_id], fragment="since"))
    return redirect("safety-alert", flag.safety_alert_id)
