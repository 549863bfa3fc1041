"""The disclosures and outside reports that are still owed."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.duties.queries import owed_duties
from pse_reporting.web.shared.guards import needs

_DUTIES_A_PAGE = 50


@needs(Permission.READ_EVENTS)
def duties(request: HttpRequest, user: User) -> HttpResponse:
    page = Paginator(owed_duties(user), _DUTIES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "duties/duties.html", {"page": page, "today": today()})
