from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from pse_reporting.web.report.views import is_finishing, redraw_stale_form
from pse_reporting.web.shared.requests import is_htmx, user_of
from pse_reporting.web.shared.shared_computers import locks
from pse_reporting.web.shared.shared_computers.resuming import drop_left_form, offer_to_resume
from pse_reporting.web.shared.shared_computers.visits import author_has_signed_out, is_replayed
from pse_reporting.web.shared.sign_in_form import SignInForm
from pse_reporting.web.sign_in.views import sign_out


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
