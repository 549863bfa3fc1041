"""No browser or proxy may keep a page."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from pse_reporting.web.shared.middleware import Handler


def never_store(get_response: Handler) -> Handler:
    """On a shared computer, Back must not show the last person's page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        add_never_cache_headers(response)
        return response

    return middleware
