"""Applying the installation's address, time zone and scales to each request."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port, validate_host
from django.utils import timezone

from pse_reporting.accounts.models import Installation
from pse_reporting.events.scales.queries import Scales, using
from pse_reporting.web.shared.middleware import Handler


def installation(get_response: Handler) -> Handler:
    """Answer only to known host names, on the hospital's clock and in its words for harm."""

    def middleware(request: HttpRequest) -> HttpResponse:
        current = Installation.current()
        if not _is_to_a_known_host(request, current):
            return HttpResponseBadRequest(
                "PSE Reporting does not answer to this address yet. "
                "An administrator can enter it under Set-up, on the computer that runs the server.",
                content_type="text/plain",
            )
        with timezone.override(current.zone), using(Scales.of(current)):
            return get_response(request)

    return middleware


def _is_to_a_known_host(request: HttpRequest, current: Installation) -> bool:
    asked_host, _ = split_domain_port(request.get_host())
    entered_host, _ = split_domain_port(urlsplit(current.address).netloc)
    return validate_host(asked_host, [*settings.KNOWN_HOSTS, entered_host])
