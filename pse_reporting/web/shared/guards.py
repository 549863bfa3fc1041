"""Signing in, and the guard on every page that needs it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, must_enrol, require
from pse_reporting.web.shared.requests import address_of, go_to, is_htmx, user_of  # noqa: F401
from pse_reporting.web.shared.shared_computers import locks
from pse_reporting.web.shared.shared_computers.resuming import drop_left_form, offer_to_resume
from pse_reporting.web.shared.shared_computers.visits import Page, author_has_signed_out
from pse_reporting.web.shared.sign_in_form import SignInForm


def needs(
    permission: Permission,
) -> Callable[[Callable[Concatenate[HttpRequest, User, ...], HttpResponseBase]], Page]:
    """Guard a page, and pass it the signed-in user."""

    def guard(view: Callable[Concatenate[HttpRequest, User, ...], HttpResponseBase]) -> Page:
        @wraps(view)
        def guarded(request: HttpRequest, /, **kwargs: Any) -> HttpResponseBase:
            if user_of(request) is None and request.method == "POST" and not is_htmx(request):
                if author_has_signed_out(request):
                    return drop_left_form(request)
                form = SignInForm(
                    request.POST if "resume-username" in request.POST else None, prefix="resume"
                )
                form.is_unchecked = False
                if not form.sign_in(request):
                    return offer_to_resume(request, form)
            user = user_of(request)
            if user is None:
                return locks.out_of_date() if is_htmx(request) else redirect_to_login(request.get_full_path())
            if must_enrol(user) and request.path != reverse("two-step"):
                return go_to(request, "two-step")
            require(user, permission)
            return view(request, user, **kwargs)

        return guarded

    return guard
