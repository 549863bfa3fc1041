"""A session ends when it has been idle, and after a shift at the latest."""

import time

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from pse_reporting.accounts.actions import note_sign_in
from pse_reporting.accounts.models import Installation, User
from pse_reporting.web.shared.middleware import Handler
from pse_reporting.web.shared.shared_computers import locks
from pse_reporting.web.shared.shared_computers.authorship import sign_future_forms

_SECONDS_BETWEEN_NOTES = 30  # Noting every request would write the session each time.


def start_session(request: HttpRequest, user: User) -> None:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
    sign_future_forms(request, user)
    now = int(time.time())
    request.session["started"] = now
    request.session["active"] = now
    note_sign_in(user)


def _seconds_left(request: HttpRequest) -> float:
    idle_ends_at = request.session["active"] + 60 * Installation.current().idle_minutes
    shift_ends_at = request.session["started"] + settings.SESSION_COOKIE_AGE
    return float(min(idle_ends_at, shift_ends_at) - time.time())


def time_out(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if "active" in request.session:
            if _seconds_left(request) <= 0:
                auth.logout(request)
            elif not _must_leave_no_trace(request):
                _keep_alive(request)
        return get_response(request)

    return middleware


def _must_leave_no_trace(request: HttpRequest) -> bool:
    """Reporting does not keep a session alive, since the time in the session would date the report."""
    return request.path.startswith((reverse("report"), reverse("picker"), reverse("session")))


def _keep_alive(request: HttpRequest) -> None:
    if time.time() - request.session["active"] > _SECONDS_BETWEEN_NOTES:
        request.session["active"] = int(time.time())


def session(request: HttpRequest) -> HttpResponse:
    """For the page's lock: how much longer the person whom it was drawn for is signed in."""
    if "active" not in request.session or locks.opened_by(request) not in (None, str(request.user.pk)):
        return locks.has_ended()
    if locks.is_in_use(request):
        _keep_alive(request)
    return locks.stays_open(request, _seconds_left(request))
