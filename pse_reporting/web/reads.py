"""Auditing what is read. It hangs on the guards, so that a new page cannot forget to."""

import re

from django.http import HttpRequest, HttpResponse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.audit import log as audit
from pse_reporting.limits import SEARCH_LENGTH
from pse_reporting.web.middleware import Handler

_READER, _WORDS = "pse.reader", "pse.words"
_SHOWS_EVENTS = (Permission.READ_EVENTS, Permission.REVIEW, Permission.AUDIT)
_SUBJECTS = {
    "events": "events.event",
    "inbox": "events.event",
    "reviews": "reviews.review",
    "clusters": "insights.cluster",
}
_POLLED = ("weights-status",)


def note_reader(request: HttpRequest, user: User, permission: Permission) -> None:
    if permission in _SHOWS_EVENTS:
        request.META[_READER] = user


def note_search(request: HttpRequest, words: str) -> None:
    """For a search that is posted."""
    request.META[_WORDS] = words


def audit_reads(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        reader, route = request.META.get(_READER), request.resolver_match
        if not (reader and route) or response.status_code != 200 or route.view_name in _POLLED:
            return response
        asked = [
            f"{name}: {value}"
            for name, values in request.GET.lists()
            for value in values
            if value and name != "page"
        ]
        words = "; ".join(filter(None, [request.META.get(_WORDS), *asked]))[:SEARCH_LENGTH].replace("\0", "")
        found = re.match(r"(?:/api/v1)?/(\w+)/0*(\d{1,18})/", request.path)
        if found and found[1] in _SUBJECTS:
            audit.record_about(reader, audit.VIEWED, _SUBJECTS[found[1]], found[2])
        else:
            audit.record_about(
                reader, audit.SEARCHED if words else audit.VIEWED, "page", request.path[:50], detail=words
            )
        return response

    return middleware
