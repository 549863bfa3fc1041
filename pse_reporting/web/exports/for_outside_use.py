"""The page on which an officer reads events before exporting them for use outside the hospital."""

import io

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import overseen_by
from pse_reporting.privacy.actions import export_for_outside_use
from pse_reporting.privacy.queries import events_to_read
from pse_reporting.web.events.filters import back_to_the_list, page_filter
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id


@needs(Permission.REVIEW)
def read_and_export(request: HttpRequest, user: User) -> HttpResponse:
    selection = page_filter(request, user).selection
    if selection is None:
        return back_to_the_list(request)
    events = selection.events_for(user).filter(pk__in=overseen_by(user, uncounted=True))
    if request.method == "POST":
        return _download(request, user, events)
    to_read = events_to_read(user, events)
    count = events.count()
    context = {"selection": selection, "to_read": to_read, "count": count, "has_more": count > len(to_read)}
    return render(request, "exports/for_outside_use.html", context)


def _download(request: HttpRequest, officer: User, events: QuerySet[Event]) -> HttpResponse:
    file = io.StringIO()
    export_for_outside_use(
        file,
        officer=officer,
        events=events,
        read_ids=[as_id(text) for text in request.POST.getlist("event")],
        kept_keys=set(request.POST.getlist("keep")),
        missed_phrases=request.POST.get("more", "").splitlines(),
    )
    headers = {"Content-Disposition": 'attachment; filename="events-for-outside-use.csv"'}
    return HttpResponse(file.getvalue().encode("utf-8-sig"), "text/csv", headers=headers)
