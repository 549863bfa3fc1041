"""The guard on every page that needs a signed-in user."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, must_enrol, require
from pse_reporting.web.shared.requests import go_to, is_htmx, user_of
from pse_reporting.web.shared.shared_computers import locks
from pse_reporting.web.shared.shared_computers.resuming import (
    sign_in_and_resume,
)
from pse_reporting.web.shared.shared_computers.visits import Page

GuardedPage = Callable[Concatenate[HttpRequest, User, ...], HttpResponseBase]


def needs(permission: Permission) -> Callable[[GuardedPage], Page]:
    """Guard a page, and pass it the signed-in user."""

    def guard(view: GuardedPage) -> Page:
        @wraps(view)
        def guarded(request: HttpRequest, /, **kwargs: Any) -> HttpResponseBase:
            if _is_a_form_with_no_session(request):
                interruption = sign_in_and_resume(request)
                if interruption is not None:
                    return interruption
            user = user_of(request)
            if user is None:
                return _ask_to_sign_in(request)
            if must_enrol(user) and request.path != reverse("two-step"):
                return go_to(request, "two-step")
            require(user, permission)
            return view(request, user, **kwargs)

        return guarded

    return guard


def _is_a_form_with_no_session(request: HttpRequest) -> bool:
    """A form that htmx sends is still on its page, so it needs no carrying."""
    return request.method == "POST" and not is_htmx(request) and user_of(request) is None


def _ask_to_sign_in(request: HttpRequest) -> HttpResponseBase:
    if is_htmx(request):
        return locks.out_of_date()
    return redirect_to_login(request.get_full_path())
