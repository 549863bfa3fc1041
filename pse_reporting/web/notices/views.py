"""The list of a user's notices."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.notices.actions import mark_read, open_notice
from pse_reporting.web.notices.subjects import with_subjects
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id

_NOTICES_A_PAGE = 50


@needs(Permission.SIGNED_IN)
def notices(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        mark_read(user=user, up_to=as_id(request.POST.get("up_to")))
        return redirect("notices")
    page = Paginator(user.notices.all(), _NOTICES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "notices/notices.html", {"page": page, "notices": with_subjects(user, page)})


@needs(Permission.SIGNED_IN)
def follow(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    notice = get_object_or_404(user.notices, pk=pk)
    open_notice(notice=notice)
    return HttpResponseRedirect(notice.path)
