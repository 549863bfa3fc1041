"""The list of corrective actions, with its filter and its download."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.corrective_actions.actions import write_actions
from pse_reporting.reviews.corrective_actions.queries import ActionFilter, actions_to_list, may_plan_alone
from pse_reporting.reviews.models import Action
from pse_reporting.web.corrective_actions.forms import FilterForm
from pse_reporting.web.shared.csv_files import csv_download
from pse_reporting.web.shared.guards import needs

_ACTIONS_A_PAGE = 30


@needs(Permission.SIGNED_IN)
def action_list(request: HttpRequest, user: User) -> HttpResponse:
    form = FilterForm(user, request.GET)
    if not form.is_valid():
        return _page(request, user, form, Action.objects.none())
    actions = ActionFilter(**form.cleaned_data).applied(user, actions_to_list(user))
    if request.GET.get("format") == "csv":
        return _download(user, actions)
    return _page(request, user, form, actions)


def _page(request: HttpRequest, user: User, form: FilterForm, actions: QuerySet[Action]) -> HttpResponse:
    context = {
        "form": form,
        "page": Paginator(actions, _ACTIONS_A_PAGE).get_page(request.GET.get("page")),
        "may_plan": may_plan_alone(user),
        "today": today(),
    }
    return render(request, "corrective_actions/list.html", context)


def _download(user: User, actions: QuerySet[Action]) -> HttpResponse:
    response = csv_download("actions.csv")
    write_actions(response, user, actions)
    return response
