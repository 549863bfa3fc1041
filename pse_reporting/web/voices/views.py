"""The answers that patients and families are still owed."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import answers_owed
from pse_reporting.web.shared.guards import needs

_ANSWERS_A_PAGE = 50


@needs(Permission.REVIEW)
def owed_answers(request: HttpRequest, user: User) -> HttpResponse:
    page = Paginator(answers_owed(user), _ANSWERS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "voices/answers_owed.html", {"page": page})
