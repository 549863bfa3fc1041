"""Telling background work that a request is being answered."""

from django.http import HttpRequest, HttpResponse

from pse_reporting.jobs.actions import going_first
from pse_reporting.web.shared.middleware import Handler


def go_first(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with going_first():
            return get_response(request)

    return middleware
