"""One person's time at a computer, until they finish.

A reporter's forms carry the visit's random name. Back and reload can send a form again, and the name
shows that its author has gone, so that their words are not drawn for the next person. For a signed-in
person's forms, the secret behind their CSRF tokens serves as that name, since each sign-in gets a new one.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate
from uuid import uuid4

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from pse_reporting.events.actions import finish_visit
from pse_reporting.events.queries import is_finished
from pse_reporting.web.shared.forms import as_uuid

VISIT_COOKIE = "visit"
_VISIT_IN_REQUEST = "pse.visit"

Page = Callable[Concatenate[HttpRequest, ...], HttpResponseBase]


def visit_of(request: HttpRequest) -> str:
    """The visit that is going on, or a new one."""
    if _VISIT_IN_REQUEST not in request.META:
        visit = str(as_uuid(request.COOKIES.get(VISIT_COOKIE) or request.POST.get("visit")))
        request.META[_VISIT_IN_REQUEST] = str(uuid4()) if is_finished(visit) else visit
    return str(request.META[_VISIT_IN_REQUEST])


def keep_visit(request: HttpRequest, response: HttpResponseBase) -> None:
    response.set_cookie(
        VISIT_COOKIE, visit_of(request), httponly=True, samesite="Lax", secure=request.is_secure()
    )


def end_visit(request: HttpRequest) -> None:
    """Finish it under every name that its forms could carry."""
    names = {
        request.COOKIES.get(VISIT_COOKIE),
        request.POST.get("visit"),
        request.COOKIES.get(settings.CSRF_COOKIE_NAME),
    }
    for visit in names:
        if visit:
            finish_visit(visit)


def forget_visit(response: HttpResponseBase) -> None:
    response.delete_cookie(VISIT_COOKIE)


def is_replayed(request: HttpRequest) -> bool:
    """Whether history is resending a form whose author has finished. History keeps no htmx request."""
    if "HX-Request" in request.headers or "visit" not in request.POST:
        return False
    return is_finished(request.POST["visit"])


def within_visit(view: Page) -> Page:
    """For a page whose forms carry `visit_of(request)`."""

    @wraps(view)
    def guarded(request: HttpRequest, /, **kwargs: Any) -> HttpResponseBase:
        if is_replayed(request):
            return redirect("report")
        response = view(request, **kwargs)
        keep_visit(request, response)
        return response

    return guarded
