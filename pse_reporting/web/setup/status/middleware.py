"""Answering the health and readiness probes, and timing every other request."""

import time
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from pse_reporting.operations.actions import count_request
from pse_reporting.operations.queries import is_ready
from pse_reporting.web.shared.middleware import Handler
from pse_reporting.web.shared.routes import View, shown_by


def probes(get_response: Handler) -> Handler:
    """It comes first, since a probe knows neither the host's name nor TLS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path.rstrip("/")
        if path == "/health":
            return _probe_response(is_well=True)
        if path == "/ready":
            return _probe_response(is_well=is_ready())

        start = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - start
        route = request.resolver_match
        if route and _may_be_counted(route.func):
            count_request(route.view_name, response.status_code, seconds)
        return response

    return middleware


def _probe_response(*, is_well: bool) -> HttpResponse:
    if is_well:
        return HttpResponse("ok", "text/plain")
    return HttpResponse("The database does not answer.", "text/plain", HTTPStatus.SERVICE_UNAVAILABLE)


def _may_be_counted(view: View) -> bool:
    """A count that rose at a known moment would date an anonymous reporter's visit."""
    shows = shown_by(view)
    return shows is not None and not shows.leaves_no_trace
