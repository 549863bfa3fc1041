"""Every form is safe to send twice: a repeat does nothing, and lands where the first sending did.

Django masks the CSRF token afresh for each page that it draws, so that token is a form's one-time key.
A form counts as dealt with when its view wrote to the database and redirected with no error message.
Anything else, such as a refusal or a failure, can be sent again.
"""

import hashlib
import json
import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.jobs import actions as sent_forms
from pse_reporting.jobs.actions import Sending, UnfinishedError
from pse_reporting.web.shared.forms import KEY_FIELD, posted_fields
from pse_reporting.web.shared.middleware import Handler
from pse_reporting.web.shared.middleware.storage_failures import storage_failure
from pse_reporting.web.shared.shared_computers.visits import VISIT_COOKIE

logger = logging.getLogger(__name__)

# A report has a key of its own, and signing out must happen every time that it is asked for.
_LEFT_TO_THE_VIEW = ("report", "public-report", "sign-out")
_REDIRECT_HEADERS = ("Location", "HX-Redirect")
_ATTEMPT = "pse.attempt"


@dataclass
class _Attempt:
    """A sending that this request has claimed."""

    sending: Sending
    wrote: bool = False
    watching: ExitStack = field(default_factory=ExitStack)

    def watch_for_writes(self) -> None:
        self.watching.enter_context(connection.execute_wrapper(self._execute))

    def _execute(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self.wrote = True
        return execute(sql, *arguments)


class SendOnce:
    """It stands outside the session and the messages, so that it sees the cookies that they set."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = None
        try:
            response = self.get_response(request)
        finally:
            if _ATTEMPT in request.META:
                _settle(request.META.pop(_ATTEMPT), request, response)
        return response

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        if not _is_a_form(request, view):
            return None
        sending = Sending(form=_identity_of_form(request), answers=_answers_of(request))
        try:
            outcome = sent_forms.claim(sending)
        except UnfinishedError:
            return _ask_whether_to_send_again(request)
        except Error as error:
            return storage_failure(request, error)
        if outcome is not None:
            return _response_from(outcome)
        attempt = _Attempt(sending)
        attempt.watch_for_writes()
        request.META[_ATTEMPT] = attempt
        return None


def _is_a_form(request: HttpRequest, view: Any) -> bool:
    if request.method != "POST" or getattr(view, "csrf_exempt", False):
        return False
    assert request.resolver_match
    return request.resolver_match.view_name not in _LEFT_TO_THE_VIEW and KEY_FIELD in request.POST


def _identity_of_form(request: HttpRequest) -> str:
    """It includes the cookies, so that no other browser, session or reporter can be given the outcome."""
    return json.dumps(
        [
            request.POST[KEY_FIELD],
            request.get_full_path(),
            request.headers.get("HX-Request"),
            request.COOKIES.get(settings.CSRF_COOKIE_NAME),
            request.COOKIES.get(settings.SESSION_COOKIE_NAME),
            request.COOKIES.get(VISIT_COOKIE),
        ]
    )


def _answers_of(request: HttpRequest) -> str:
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, _digest_of(upload)))
    return json.dumps([sorted(request.POST.lists()), sorted(files)])


def _digest_of(upload: "UploadedFile[bytes]") -> str:
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return digest.hexdigest()


def _settle(attempt: _Attempt, request: HttpRequest, response: HttpResponse | None) -> None:
    """Remember the outcome of a form that was dealt with. Any other may be sent again."""
    attempt.watching.close()
    try:
        if response is not None and attempt.wrote and _reports_success(request, response):
            sent_forms.finish(attempt.sending, _outcome_of(response))
        else:
            sent_forms.release(attempt.sending)
    except Error:
        # The view's answer is still true. A repeat will be asked about, and not guessed at.
        logger.exception("What became of a form could not be stored")


def _reports_success(request: HttpRequest, response: HttpResponse) -> bool:
    redirects = any(header in response for header in _REDIRECT_HEADERS)
    return redirects and all(message.level < messages.ERROR for message in messages.get_messages(request))


def _outcome_of(response: HttpResponse) -> str:
    """It includes the cookies, because after a double click the browser never reads the first response."""
    return json.dumps(
        {
            "status": response.status_code,
            "headers": {header: response[header] for header in _REDIRECT_HEADERS if header in response},
            "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        }
    )


def _response_from(outcome: str) -> HttpResponse:
    first = json.loads(outcome)
    response = HttpResponse(status=first["status"], headers=first["headers"])
    for cookie in first["cookies"]:
        response.cookies.load(cookie)
    return response


def _ask_whether_to_send_again(request: HttpRequest) -> HttpResponse:
    carried = posted_fields(request)
    has_a_password = any("password" in name and value for name, value in carried)
    if request.FILES or has_a_password:
        carried = []  # A page can carry neither, so the person is asked to reload instead.
    return render(request, "shared/forms/unfinished.html", {"carried": carried}, status=409)
