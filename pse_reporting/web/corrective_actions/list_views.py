"""The list of corrective actions, with its filter and its download."""

from dataclasses import replace

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.corrective_actions.actions import write_actions
from pse_reporting.reviews.corrective_actions.queries import (
    ActionFilter,
    actions_to_list,
    actions_visible_to,
    count_actions_by_standing,
    may_plan_alone,
)
from pse_reporting.reviews.models import Action
from pse_reporting.web.corrective_actions.forms import FilterForm
from pse_reporting.web.shared.csv_files import csv_download
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.tables import chips_of, sorted_as_asked, state_tabs

_ACTIONS_A_PAGE = 30
_COUNTED_TABS = {"to_do": "To do", "overdue": "Overdue", "waiting": "To accept", "check_due": "To check"}
_TABS = {"": "All", **_COUNTED_TABS}
_SORTED_BY = {"title": "title", "owner": "owner__name", "strength": "strength", "due": "owed_on"}


@needs(Permission.SIGNED_IN)
def action_list(request: HttpRequest, user: User) -> HttpResponse:
    form = FilterForm(user, request.GET)
    context = {"form": form, "may_plan": may_plan_alone(user), "today": today()}
    if not form.is_valid():
        return render(request, "corrective_actions/list.html", context)
    wanted = ActionFilter(**form.cleaned_data)
    actions = sorted_as_asked(request, wanted.applied(user, actions_to_list(user)), _SORTED_BY)
    if request.GET.get("format") == "csv":
        return _download(user, actions)

    in_any_state = replace(wanted, state="").applied(user, actions_visible_to(user))
    counts = count_actions_by_standing(in_any_state, _COUNTED_TABS)
    context["page"] = Paginator(actions, _ACTIONS_A_PAGE).get_page(request.GET.get("page"))
    context["state_tabs"] = state_tabs(request, _TABS, counts)
    context["chips"] = chips_of(request, form, tabbed_states=_TABS)
    return render(request, "corrective_actions/list.html", context)


def _download(user: User, actions: QuerySet[Action]) -> HttpResponse:
    response = csv_download("actions.csv")
    write_actions(response, user, actions)
    return response
