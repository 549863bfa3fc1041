"""The answer when the database or the disk fails."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)


class Unavailable(MiddlewareMixin):
    """A database that is down, or a disk that is full, is worth trying again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError | OSError):
            return None
        return storage_failure(request, error)


def storage_failure(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("Storage did not answer", exc_info=error)
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "Storage did not answer. Try again shortly."}, status=503)
    return HttpResponse(render_to_string("500.html"), status=503)
