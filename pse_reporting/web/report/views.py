"""The report form. Nothing about a visit is stored: what has been typed lives only in the page."""

from uuid import uuid4

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from pse_reporting.accounts.actions import ThrottledError, spend_filing
from pse_reporting.events.actions import KeyUsedError, file_report
from pse_reporting.events.models import Identity
from pse_reporting.web.receipt.open_receipts import close_receipts
from pse_reporting.web.receipt.views import go_to_receipt
from pse_reporting.web.report.forms import ReportForm
from pse_reporting.web.report.hints import hints_for
from pse_reporting.web.report.identity import (
    keep_promised_identity,
    require_the_person_shown,
    would_be_anonymous,
)
from pse_reporting.web.report.when_and_where import unit_in_address
from pse_reporting.web.shared.forms import as_uuid
from pse_reporting.web.shared.requests import address_of, go_to, is_htmx, user_of
from pse_reporting.web.shared.shared_computers.visits import is_replayed, keep_visit, visit_of
from pse_reporting.web.shared.sign_in_form import SignInForm
from pse_reporting.web.sign_in.views import sign_out

_SIGN_IN_BOX = "sign-in"


def report(request: HttpRequest) -> HttpResponse:
    """Each of the form's buttons posts a `step`."""
    if request.method != "POST":
        return _draw_empty_form(request)
    if is_finishing(request):
        return sign_out(request)
    form = ReportForm(request.POST, request.FILES)
    step = request.POST.get("step", "send")
    sends_with_a_sign_in = _has_a_sign_in_to_use(request, form)
    # A report that history sends again may never have arrived, so it goes on. Nothing else does.
    only_sends = step == "send" and not sends_with_a_sign_in
    if is_replayed(request) and not only_sends:
        return go_to(request, "report")
    if step == "not-you":
        return _sign_out_and_keep_text(request, form)
    if step == "sign-in":
        return _sign_in_and_keep_text(request, form)
    if sends_with_a_sign_in:
        return _sign_in_and_send(request, form)
    return _send(request, form, has_just_signed_in=False)


def is_finishing(request: HttpRequest) -> bool:
    return request.path == reverse("report") and request.POST.get("step") == "finish"


def redraw_stale_form(request: HttpRequest) -> HttpResponse:
    """For a report whose CSRF token is out of date."""
    form = ReportForm(request.POST, request.FILES).as_unchecked()
    keep_promised_identity(request, form)
    form.add_error(None, "This page was open for a long time. Your text is safe: check it and send it again.")
    return _draw(request, form, status=403)


def _draw_empty_form(request: HttpRequest) -> HttpResponse:
    identity = Identity.NAMED if user_of(request) else ""
    initial = {"identity": identity, "form": request.GET.get("form"), "unit": unit_in_address(request)}
    return _draw(request, ReportForm(initial=initial))


def _has_a_sign_in_to_use(request: HttpRequest, form: ReportForm) -> bool:
    """An anonymous report ignores a filled sign-in box, since even signing in would date it."""
    is_filled = bool(request.POST.get(f"{_SIGN_IN_BOX}-password"))
    return is_filled and not form.is_unchecked and not would_be_anonymous(request)


def _sign_out_and_keep_text(request: HttpRequest, form: ReportForm) -> HttpResponse:
    auth.logout(request)
    response = _draw(request, form.as_unchecked(), SignInForm(prefix=_SIGN_IN_BOX))
    return close_receipts(response)


def _sign_in_and_keep_text(request: HttpRequest, form: ReportForm) -> HttpResponse:
    sign_in_box = SignInForm(request.POST, prefix=_SIGN_IN_BOX)
    if not sign_in_box.sign_in(request):
        return _draw(request, form.as_unchecked(), sign_in_box)
    # They asked to sign in, and the page shows this choice before anything is sent.
    form.choose_identity(request.POST.get("identity") or Identity.NAMED)
    return close_receipts(_draw(request, form.as_unchecked()))


def _sign_in_and_send(request: HttpRequest, form: ReportForm) -> HttpResponse:
    sign_in_box = SignInForm(request.POST, prefix=_SIGN_IN_BOX)
    if not sign_in_box.sign_in(request):
        return _draw(request, form.as_unchecked(), sign_in_box)
    return _send(request, form, has_just_signed_in=True)


def _send(request: HttpRequest, form: ReportForm, *, has_just_signed_in: bool) -> HttpResponse:
    keep_promised_identity(request, form)
    if form.is_unchecked:
        return _draw(request, form)
    try:
        spend_filing(user_of(request), address_of(request))  # This comes first, so that refusals count too.
    except ThrottledError as refusal:
        form.as_unchecked().add_error(None, str(refusal))
        return _draw(request, form, status=429)
    if form.is_valid():
        with form.showing_errors():
            if not has_just_signed_in:
                require_the_person_shown(request, form)
            return _file(request, form)
    return _draw(request, form)


def _file(request: HttpRequest, form: ReportForm) -> HttpResponse:
    key = as_uuid(request.POST.get("key"))
    try:
        receipt = file_report(user=user_of(request), key=key, **form.filing())
    except KeyUsedError as error:
        form.add_error(None, error)
        return _draw(request, form, with_new_key=True)
    if is_replayed(request) and not receipt.is_new:
        return go_to(request, "report")  # Its reporter has left, and the next person must not see it.
    form.tell_of_photos_left_out(request)
    return go_to_receipt(request, receipt.code)


def _draw(
    request: HttpRequest,
    form: ReportForm,
    open_sign_in_box: SignInForm | None = None,
    *,
    with_new_key: bool = False,
    status: int = 200,
) -> HttpResponse:
    if is_replayed(request):
        return go_to(request, "report")
    form.ask_for_the_photos_again(request)
    narrative = form["narrative"].value() or ""
    term_ids = form["terms"].value() or []
    context = {
        "form": form,
        "hints": hints_for(request, narrative, term_ids),
        "key": uuid4() if with_new_key else as_uuid(request.POST.get("key")),
        "visit": visit_of(request),
        "credentials": open_sign_in_box or SignInForm(prefix=_SIGN_IN_BOX),
        "sign_in_box_is_open": open_sign_in_box is not None,
    }
    if is_htmx(request):
        status = 200  # htmx draws only a success.
    template = "voices/good_care_form.html" if form.is_short else "report/form.html"
    response = render(request, template, context, status=status)
    keep_visit(request, response)
    return response
