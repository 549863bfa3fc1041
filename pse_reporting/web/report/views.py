"""The report form. Nothing about a visit is stored: a draft lives only in the page."""

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from pse_reporting.accounts.actions import ThrottledError, spend_filing
from pse_reporting.events.actions import KeyUsedError, file_report
from pse_reporting.events.models import Identity
from pse_reporting.events.queries import default_identity
from pse_reporting.web.receipt.open_receipts import close_receipts
from pse_reporting.web.receipt.views import go_to_receipt
from pse_reporting.web.report.forms import ReportForm
from pse_reporting.web.report.hints import hints_for
from pse_reporting.web.shared.forms import as_uuid
from pse_reporting.web.shared.requests import address_of, go_to, is_htmx, user_of
from pse_reporting.web.shared.shared_computers.visits import is_replayed, keep_visit, visit_of
from pse_reporting.web.shared.sign_in_form import SignInForm
from pse_reporting.web.sign_in.views import sign_out


def report(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _draw(request, ReportForm(initial={"identity": Identity.NAMED if user_of(request) else ""}))
    if is_finishing(request):
        return sign_out(request)
    step = request.POST.get("step", "send")
    form = ReportForm(request.POST)
    signs_in = step == "sign-in" or _sends_with_a_sign_in(request, form)
    if is_replayed(request) and (step != "send" or signs_in):
        return go_to(request, "report")
    if step == "not-you":
        auth.logout(request)
        return close_receipts(_draw(request, form.as_unchecked(), SignInForm(prefix="sign-in")))
    if signs_in:
        credentials = SignInForm(request.POST, prefix="sign-in")
        if not credentials.sign_in(request):
            return _draw(request, form.as_unchecked(), credentials)
    if step == "sign-in":
        # They asked to sign in, and the page shows this choice before anything is sent.
        _choose_identity(form, request.POST.get("identity") or Identity.NAMED)
        return close_receipts(_draw(request, form.as_unchecked()))
    return _send(request, form, has_just_signed_in=signs_in)


def is_finishing(request: HttpRequest) -> bool:
    return request.path == reverse("report") and request.POST.get("step") == "finish"


def redraw_stale_form(request: HttpRequest) -> HttpResponse:
    form = ReportForm(request.POST).as_unchecked()
    _keep_promised_identity(request, form)
    form.add_error(None, "This page was open for a long time. Your text is safe: check it and send it again.")
    return _draw(request, form, status=403)


def _promised_identity(request: HttpRequest) -> str:
    """What was chosen, or else what the page said that choosing nothing means."""
    was_drawn_signed_in = request.POST.get("reporting_as") != "" and user_of(request) is not None
    return request.POST.get("identity") or default_identity(
        signed_in=was_drawn_signed_in, name=request.POST.get("name", "").strip()
    )


def _sends_with_a_sign_in(request: HttpRequest, form: ReportForm) -> bool:
    """An anonymous report ignores a filled sign-in box, since even signing in would date it."""
    is_filled = bool(request.POST.get("sign-in-password"))
    return is_filled and not form.is_unchecked and _promised_identity(request) != Identity.ANONYMOUS


def _keep_promised_identity(request: HttpRequest, form: ReportForm) -> None:
    """A sign-in since the page was drawn must not turn "no choice" into Named."""
    if user_of(request):
        _choose_identity(form, _promised_identity(request))


def _choose_identity(form: ReportForm, identity: str) -> None:
    answers = QueryDict(mutable=True)
    answers.update(form.data)
    answers["identity"] = identity
    form.data = answers


def _send(request: HttpRequest, form: ReportForm, *, has_just_signed_in: bool) -> HttpResponse:
    _keep_promised_identity(request, form)
    if form.is_unchecked:
        return _draw(request, form)
    user = user_of(request)
    try:
        spend_filing(user, address_of(request))  # first, so that refusals count too
    except ThrottledError as refusal:
        form.as_unchecked().add_error(None, str(refusal))
        return _draw(request, form, status=429)
    if not form.is_valid():
        return _draw(request, form)
    with form.showing_errors():
        if not has_just_signed_in:
            _check_same_person(request, form)
        try:
            receipt = file_report(user=user, key=as_uuid(request.POST.get("key")), **form.filing())
        except KeyUsedError as error:
            form.add_error(None, error)
            return _draw(request, form, new_key=True)
        if receipt.is_new or not is_replayed(request):
            return go_to_receipt(request, receipt.code)
    return _draw(request, form)


def _check_same_person(request: HttpRequest, form: ReportForm) -> None:
    """A report must not go out under a name other than the one that the page showed."""
    user = user_of(request)
    is_expected = request.POST.get("reporting_as") in (None, str(user.pk if user else ""))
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


def _draw(
    request: HttpRequest,
    form: ReportForm,
    credentials: SignInForm | None = None,
    *,
    new_key: bool = False,
    status: int = 200,
) -> HttpResponse:
    if is_replayed(request):
        return go_to(request, "report")
    context = {
        "form": form,
        "hints": hints_for(request, form["narrative"].value() or "", form["terms"].value() or []),
        "key": as_uuid(None if new_key else request.POST.get("key")),
        "visit": visit_of(request),
        "credentials": credentials or SignInForm(prefix="sign-in"),
        "switching": credentials is not None,
    }
    # htmx draws only a success.
    response = render(request, "report/form.html", context, status=200 if is_htmx(request) else status)
    keep_visit(request, response)
    return response
