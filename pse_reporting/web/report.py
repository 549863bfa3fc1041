"""The report form. Nothing about a visit is stored: a draft lives only in the page."""

from uuid import UUID, uuid4

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from pse_reporting.accounts.throttles import ThrottledError, spend_filing
from pse_reporting.events.filing import AlreadyFinishedError, file_report, is_finished
from pse_reporting.events.models import Identity
from pse_reporting.web.access import SignInForm, address_of, forget_receipt, go_to, is_htmx, user_of
from pse_reporting.web.receipt import finish_visit, keep_receipt
from pse_reporting.web.report_form import ReportForm


def report(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _draw(
            request, uuid4(), ReportForm(initial={"identity": Identity.NAMED if user_of(request) else ""})
        )
    key, step = _key(request), request.POST.get("step", "send")
    form = ReportForm(request.POST)
    if step == "finish":
        return finish_visit(request, key)
    if step == "send" and not form.is_draft:
        return _send(request, key, form)
    if is_finished(key):
        return go_to(request, "report")
    form.is_draft = True
    if step == "not-you":
        auth.logout(request)
        return forget_receipt(_draw(request, key, form, SignInForm(prefix="sign-in"), switching=True))
    if step == "sign-in":
        credentials = SignInForm(request.POST, prefix="sign-in")
        if not credentials.sign_in(request):
            return _draw(request, key, form, credentials, switching=True)
        return forget_receipt(_draw(request, key, _with_identity(request.POST)))
    return _draw(request, key, form)


def redraw_stale_form(request: HttpRequest) -> HttpResponse:
    if is_finished(key := _key(request)):
        return go_to(request, "report")
    form = ReportForm(request.POST)
    form.is_draft = True
    form.add_error(None, "This page was open for a long time. Your text is safe: check it and send it again.")
    return _draw(request, key, form, status=403)


def _send(request: HttpRequest, key: UUID, form: ReportForm) -> HttpResponse:
    user, status = user_of(request), 200
    if form.is_valid():
        with form.showing_errors():
            _check_same_person(request, form)
            try:
                spend_filing(user, address_of(request))
                receipt = file_report(
                    user=user,
                    key=key,
                    report=form.report(),
                    terms=form.cleaned_data["terms"],
                    name=form.cleaned_data["name"],
                )
            except ThrottledError as refusal:
                status = 429
                raise ValidationError(str(refusal)) from None
            except AlreadyFinishedError:
                return go_to(request, "report")
            return keep_receipt(request, receipt.code, key)
    if is_finished(key):
        return go_to(request, "report")
    return _draw(request, key, form, status=status)


def _check_same_person(request: HttpRequest, form: ReportForm) -> None:
    """A report must not go out under a name other than the one that the page showed."""
    user, shown = user_of(request), request.POST.get("reporting_as")
    if shown in (None, str(user.pk if user else "")) or form.cleaned_data["identity"] == Identity.ANONYMOUS:
        return
    if user:
        raise ValidationError(
            f"{user.name} is now signed in here. Check who is reporting, then send it again."
        )
    raise ValidationError(
        "You were signed out while you wrote. Your text is safe: sign in again, type your name, "
        "or choose Anonymous, then send it."
    )


def _with_identity(data: QueryDict) -> ReportForm:
    data = data.copy()
    data["identity"] = data.get("identity") or Identity.NAMED
    form = ReportForm(data)
    form.is_draft = True
    return form


def _key(request: HttpRequest) -> UUID:
    try:
        return UUID(request.POST.get("key", ""))
    except ValueError:
        return uuid4()


def _draw(
    request: HttpRequest,
    key: UUID,
    form: ReportForm,
    credentials: SignInForm | None = None,
    *,
    switching: bool = False,
    status: int = 200,
) -> HttpResponse:
    context = {
        "form": form,
        "key": key,
        "credentials": credentials or SignInForm(prefix="sign-in"),
        "switching": switching,
    }
    # htmx draws only a success.
    return render(request, "report/form.html", context, status=200 if is_htmx(request) else status)
