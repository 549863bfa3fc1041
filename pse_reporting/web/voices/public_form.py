"""The page for patients and families. Like the staff's form, it stores nothing about a visit."""

from uuid import uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.accounts.actions import ThrottledError, spend_filing
from pse_reporting.events.actions import KeyUsedError, file_public_report
from pse_reporting.web.receipt.views import go_to_receipt
from pse_reporting.web.report.when_and_where import unit_in_address
from pse_reporting.web.shared.forms import as_uuid
from pse_reporting.web.shared.requests import address_of, go_to, is_htmx
from pse_reporting.web.shared.shared_computers.visits import is_replayed, keep_visit, visit_of
from pse_reporting.web.voices.forms import PublicReportForm


def public_report(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _draw(request, PublicReportForm(initial={"unit": unit_in_address(request)}))
    form = PublicReportForm(request.POST, request.FILES)
    try:
        spend_filing(None, address_of(request))  # This comes first, so that refusals count too.
    except ThrottledError as refusal:
        form.as_unchecked().add_error(None, str(refusal))
        return _draw(request, form, status=429)
    if form.is_valid():
        with form.showing_errors():
            return _file(request, form)
    return _draw(request, form)


def redraw_stale_public_form(request: HttpRequest) -> HttpResponse:
    """For a report whose CSRF token is out of date."""
    form = PublicReportForm(request.POST, request.FILES).as_unchecked()
    form.add_error(None, "This page was open for a long time. Your words are safe: please send them again.")
    return _draw(request, form, status=403)


def _file(request: HttpRequest, form: PublicReportForm) -> HttpResponse:
    try:
        receipt = file_public_report(key=as_uuid(request.POST.get("key")), **form.filing())
    except KeyUsedError as error:
        form.add_error(None, error)
        return _draw(request, form, with_new_key=True)
    if is_replayed(request) and not receipt.is_new:
        return go_to(request, "public-report")  # Its teller has left, and the next person must not see it.
    form.tell_of_photos_left_out(request)
    return go_to_receipt(request, receipt.code)


def _draw(
    request: HttpRequest, form: PublicReportForm, *, with_new_key: bool = False, status: int = 200
) -> HttpResponse:
    if is_replayed(request):
        return go_to(request, "public-report")
    form.ask_for_the_photos_again(request)
    context = {
        "form": form,
        "key": uuid4() if with_new_key else as_uuid(request.POST.get("key")),
        "visit": visit_of(request),
    }
    if is_htmx(request):
        status = 200  # htmx draws only a success.
    response = render(request, "voices/public_form.html", context, status=status)
    keep_visit(request, response)
    return response
