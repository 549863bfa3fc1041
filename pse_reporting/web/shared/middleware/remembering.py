"""A request that only reads asks once for the reader's scope, the date and the taxonomy."""

from django.http import HttpRequest, HttpResponse

from pse_reporting.remembering import remembering
from pse_reporting.web.shared.middleware import Handler


def remember_while_reading(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "GET":
            return get_response(request)
        with remembering():
            return get_response(request)

    return middleware
