"""Signing in and out."""

from contextlib import suppress

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from pse_reporting.accounts.actions import ThrottledError, spend_receipt_try
from pse_reporting.web.receipt.open_receipts import close_receipts
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.requests import address_of, go_to
from pse_reporting.web.shared.shared_computers.visits import end_visit, forget_visit
from pse_reporting.web.shared.sign_in_form import SignInForm
from pse_reporting.web.sign_in import provider_sign_out


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(posted(request))
    if form.sign_in(request):
        return after_signing_in(request.GET.get("next", ""))
    status = 429 if form.is_throttled else 200
    return render(request, "sign_in/sign_in.html", {"form": form}, status=status)


def after_signing_in(wanted: str) -> HttpResponse:
    """Go on to the page that was wanted, unless it is another site's."""
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return close_receipts(redirect(wanted if is_ours else "home"))


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """Also "Finish": end everything that this browser could show the next person."""
    # Ending a visit writes rows for anyone who asks, so it is throttled. Signing out never is.
    with suppress(ThrottledError):
        spend_receipt_try(address_of(request))
        end_visit(request)
    provider_address = provider_sign_out.remembered(request)
    auth.logout(request)
    # The tag has this page tell the browser's other tabs.
    messages.success(request, "Finished. Nothing of yours is left on this computer.", extra_tags="finished")
    if provider_address:
        response = provider_sign_out.page(request, provider_address)
    else:
        response = go_to(request, "report")
    forget_visit(response)
    return close_receipts(response)
