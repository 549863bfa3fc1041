"""What becomes of a form whose CSRF token is out of date, as it is after any sign-in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from pse_reporting.web.report.views import is_finishing, redraw_stale_form
from pse_reporting.web.shared.requests import is_htmx
from pse_reporting.web.shared.shared_computers import locks
from pse_reporting.web.shared.shared_computers.resuming import (
    offer_to_resume,
    resume_stale_form,
)
from pse_reporting.web.shared.shared_computers.visits import is_replayed
from pse_reporting.web.sign_in.views import sign_out
from pse_reporting.web.voices.public_form import redraw_stale_public_form


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """One of our own pages that stayed open too long gets its text back. Another site's gets nothing."""
    if request.method != "POST" or _is_from_another_site(request):
        return render(request, "403.html", status=403)
    if request.path == reverse("sign-out") or is_finishing(request):
        return sign_out(request)  # Whoever presses it walks away without reading the answer.
    if request.path == reverse("report"):
        return redraw_stale_form(request)
    if request.path == reverse("public-report"):
        return redraw_stale_public_form(request)
    if is_replayed(request):
        return redirect("report")
    if is_htmx(request):
        return locks.out_of_date()
    if "Origin" not in request.headers:
        return render(request, "403.html", status=403)
    if _is_open_to_anyone(request):
        return offer_to_resume(request)
    return resume_stale_form(request)


def _is_from_another_site(request: HttpRequest) -> bool:
    ours = f"{request.scheme}://{request.get_host()}"
    return request.headers.get("Origin", ours) != ours


def _is_open_to_anyone(request: HttpRequest) -> bool:
    return request.path.startswith((reverse("report"), reverse("sign-in")))
