"""A session ends when it has been idle, and after a shift at the latest."""

import time

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from pse_reporting.accounts.models import Installation, User
from pse_reporting.audit import actions as audit
from pse_reporting.web.shared.middleware import Handler
from pse_reporting.web.shared.shared_computers import locks

_NOTED_EVERY = 30  # seconds


def start_session(request: HttpRequest, user: User) -> None:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
    request.session["started"] = request.session["active"] = int(time.time())
    if user.grants.exists():
        audit.record(user, "user.signed_in", user)


def _seconds_left(request: HttpRequest) -> float:
    ends = min(
        request.session["active"] + 60 * Installation.current().idle_minutes,
        request.session["started"] + settings.SESSION_COOKIE_AGE,
    )
    return float(ends - time.time())


def time_out(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if "active" in request.session:
            # Reporting leaves no trace in the session, so it does not keep one alive.
            is_quiet = request.path.startswith((reverse("report"), reverse("picker"), reverse("session")))
            if _seconds_left(request) <= 0:
                auth.logout(request)
            elif not is_quiet:
                _keep_alive(request)
        return get_response(request)

    return middleware


def _keep_alive(request: HttpRequest) -> None:
    if time.time() - request.session["active"] > _NOTED_EVERY:
        request.session["active"] = int(time.time())


def session(request: HttpRequest) -> HttpResponse:
    """For the page's lock: how much longer the person whom it was drawn for is signed in."""
    if "active" not in request.session or locks.opened_by(request) not in (None, str(request.user.pk)):
        return locks.is_locked()
    if locks.is_in_use(request):
        _keep_alive(request)
    return locks.stays_open(request, _seconds_left(request))
