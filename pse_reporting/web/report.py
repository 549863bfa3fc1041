"""The report form. Nothing about a visit is stored: a draft lives only in the page."""

from uuid import uuid4

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.throttles import ThrottledError, spend_filing
from pse_reporting.events.filing import KeyUsedError, file_report, is_finished
from pse_reporting.events.models import Identity
from pse_reporting.web.access import (
    VISIT_COOKIE,
    SignInForm,
    address_of,
    forget_receipt,
    go_to,
    is_htmx,
    sign_out,
    user_of,
)
from pse_reporting.web.forms import as_uuid
from pse_reporting.web.hints import hints_for
from pse_reporting.web.receipt import keep_receipt
from pse_reporting.web.report_form import ReportForm


def report(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _draw(request, ReportForm(initial={"identity": Identity.NAMED if user_of(request) else ""}))
    step, form = request.POST.get("step", "send"), ReportForm(request.POST)
    if step == "finish":
        return sign_out(request)
    if _is_replayed(request) and (step != "send" or request.POST.get("sign-in-password")):
        return go_to(request, "report")
    if step == "not-you":
        auth.logout(request)
        return forget_receipt(_draw(request, form.as_draft(), SignInForm(prefix="sign-in")))
    if step == "sign-in" or (request.POST.get("sign-in-password") and not form.is_draft):
        credentials = SignInForm(request.POST, prefix="sign-in")
        if not credentials.sign_in(request):
            return _draw(request, form.as_draft(), credentials)
        form.data = request.POST.copy()
        form.data["identity"] = form.data.get("identity") or Identity.NAMED
        if step == "sign-in":
            return forget_receipt(_draw(request, form.as_draft()))
    return _send(request, form)


def redraw_stale_form(request: HttpRequest) -> HttpResponse:
    form = ReportForm(request.POST).as_draft()
    form.add_error(None, "This page was open for a long time. Your text is safe: check it and send it again.")
    return _draw(request, form, status=403)


def _send(request: HttpRequest, form: ReportForm) -> HttpResponse:
    if not form.is_valid():
        return _draw(request, form)
    user = user_of(request)
    with form.showing_errors():
        _check_same_person(request, form)
        try:
            spend_filing(user, address_of(request))
            receipt = file_report(user=user, key=as_uuid(request.POST.get("key")), **form.filing())
        except ThrottledError as refusal:
            form.add_error(None, str(refusal))
            return _draw(request, form, status=429)
        except KeyUsedError as error:
            form.add_error(None, error)
            return _draw(request, form, new_key=True)
        if receipt.is_new or not _is_replayed(request):
            return keep_receipt(request, receipt.code)
    return _draw(request, form)


def _check_same_person(request: HttpRequest, form: ReportForm) -> None:
    """A report must not go out under a name other than the one that the page showed, or was just given."""
    user, shown = user_of(request), request.POST.get("reporting_as")
    is_expected = shown in (None, str(user.pk if user else "")) or request.POST.get("sign-in-password")
    if is_expected or form.cleaned_data["identity"] == Identity.ANONYMOUS:
        return
    if user:
        raise ValidationError(
            f"{user.name} is now signed in here. Check who is reporting, then send it again."
        )
    raise ValidationError(
        "You were signed out while you wrote. Your text is safe: sign in again, type your name, "
        "or choose Anonymous, then send it."
    )


def _is_replayed(request: HttpRequest) -> bool:
    """Whether history is resending a form whose author has finished. It keeps no htmx request."""
    return not is_htmx(request) and is_finished(request.POST.get("visit", ""))


def _draw(
    request: HttpRequest,
    form: ReportForm,
    credentials: SignInForm | None = None,
    *,
    new_key: bool = False,
    status: int = 200,
) -> HttpResponse:
    if _is_replayed(request):
        return go_to(request, "report")
    visit = str(as_uuid(request.COOKIES.get(VISIT_COOKIE) or request.POST.get("visit")))
    if is_finished(visit):
        visit = str(uuid4())
    context = {
        "form": form,
        "hints": hints_for(request, form["narrative"].value() or "", form["terms"].value() or []),
        "key": as_uuid(None if new_key else request.POST.get("key")),
        "visit": visit,
        "credentials": credentials or SignInForm(prefix="sign-in"),
        "switching": credentials is not None,
    }
    # htmx draws only a success.
    response = render(request, "report/form.html", context, status=200 if is_htmx(request) else status)
    response.set_cookie(VISIT_COOKIE, visit, httponly=True, samesite="Lax", secure=request.is_secure())
    return response
