from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

from pse_reporting.web.access import SignInForm, is_htmx, offer_to_resume, user_of
from pse_reporting.web.report import redraw_stale_form


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """One of our own pages that stayed open too long gets its text back. Another site's gets nothing."""
    ours = f"{request.scheme}://{request.get_host()}"
    if request.method != "POST" or request.headers.get("Origin", ours) != ours:
        return render(request, "403.html", status=403)
    if request.path == reverse("report"):
        return redraw_stale_form(request)
    if is_htmx(request):
        return HttpResponseClientRefresh()
    if "Origin" not in request.headers:
        return render(request, "403.html", status=403)
    is_open_page = request.path.startswith((reverse("report"), reverse("sign-in"), reverse("sign-out")))
    return offer_to_resume(request, None if user_of(request) or is_open_page else SignInForm(prefix="resume"))
