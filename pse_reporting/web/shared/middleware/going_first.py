"""Telling background work that a request is being answered."""

from django.http import HttpRequest, HttpResponse

from pse_reporting.jobs.actions import someone_waiting
from pse_reporting.web.shared.middleware import Handler


def go_first(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with someone_waiting():
            return get_response(request)

    return middleware
