"""Answering the health and readiness probes, and timing every other request."""

import time

from django.db import Error
from django.http import HttpRequest, HttpResponse
from prometheus_client import (
    CollectorRegistry,
    Histogram,
    ProcessCollector,
)

from pse_reporting.accounts.models import Installation
from pse_reporting.web.shared.middleware import Handler
from pse_reporting.web.shared.routes import View, shown_by

_process = CollectorRegistry()
ProcessCollector(registry=_process)
_seconds = Histogram("pse_request_seconds", "Time to answer", ["route", "status"], registry=_process)


def probes(get_response: Handler) -> Handler:
    """It comes first, since a probe knows neither the host's name nor TLS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.rstrip("/") in ("/health", "/ready"):
            is_well = request.path.startswith("/health") or _is_ready()
            return HttpResponse(
                "ok" if is_well else "The database does not answer.", "text/plain", 200 if is_well else 503
            )
        start, response = time.perf_counter(), get_response(request)
        if request.resolver_match and _may_be_counted(request.resolver_match.func):
            _seconds.labels(request.resolver_match.view_name, response.status_code).observe(
                time.perf_counter() - start
            )
        return response

    return middleware


def _may_be_counted(view: View) -> bool:
    shows = shown_by(view)
    return shows is not None and not shows.leaves_no_trace


def _is_ready() -> bool:
    try:
        return Installation.objects.exists()
    except Error:
        return False
