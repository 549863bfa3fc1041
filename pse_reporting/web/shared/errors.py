import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from pse_reporting.web.report.views import is_finishing, redraw_stale_form
from pse_reporting.web.shared import locks
from pse_reporting.web.shared.guards import SignInForm, drop_left_form, is_htmx, offer_to_resume, user_of
from pse_reporting.web.shared.visits import author_has_signed_out, is_replayed
from pse_reporting.web.sign_in.views import sign_out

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


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """One of our own pages that stayed open too long gets its text back. Another site's gets nothing."""
    ours = f"{request.scheme}://{request.get_host()}"
    if request.method != "POST" or request.headers.get("Origin", ours) != ours:
        return render(request, "403.html", status=403)
    if request.path == reverse("sign-out") or is_finishing(request):
        return sign_out(request)  # whoever presses it walks away without reading the answer
    if request.path == reverse("report"):
        return redraw_stale_form(request)
    if is_replayed(request):
        return redirect("report")
    if is_htmx(request):
        return locks.out_of_date()
    if "Origin" not in request.headers:
        return render(request, "403.html", status=403)
    is_open_page = request.path.startswith((reverse("report"), reverse("sign-in")))
    if not is_open_page and author_has_signed_out(request):
        return drop_left_form(request)
    return offer_to_resume(request, None if user_of(request) or is_open_page else SignInForm(prefix="resume"))
