"""Every duty that is still owed: the stages of candour, and the outside reports."""

from datetime import date

from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import overseen_by
from pse_reporting.reviews.duties.queries import duties_with, keys_of_duties
from pse_reporting.web.shared.guards import needs

_DUTIES_A_PAGE = 50


@needs(Permission.READ_EVENTS)
def duties(request: HttpRequest, user: User) -> HttpResponse:
    only_overdue = "overdue" in request.GET
    keys = keys_of_duties(user, due_before=today() if only_overdue else date.max)
    page = Paginator(keys, _DUTIES_A_PAGE).get_page(request.GET.get("page"))
    owed = duties_with(page)
    prefetch_related_objects([duty.event for duty in owed], "reports", "annotations")
    overseen = overseen_by(user).filter(pk__in=[duty.event.pk for duty in owed])
    context = {
        "page": page,
        "duties": owed,
        "only_overdue": only_overdue,
        "overseen": overseen,
        "today": today(),
    }
    return render(request, "duties/duties.html", context)
