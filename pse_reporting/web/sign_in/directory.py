"""Signing in through the hospital's directory. allauth does the OpenID Connect exchange."""

import logging
import re
import time
from collections.abc import Callable
from typing import Any

import requests
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect import views
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from pse_reporting.accounts.actions import DirectoryRefusalError, admit
from pse_reporting.accounts.queries import believed_claims
from pse_reporting.tls import TrustingAdapter
from pse_reporting.web.shared.sessions import start_session
from pse_reporting.web.sign_in import provider_sign_out
from pse_reporting.web.sign_in.views import after_signing_in

logger = logging.getLogger(__name__)

_LEFT_AT = "left_for_directory"
_ERROR_CODE = re.compile(r"[a-z_]{1,40}")
_ERROR_CODE_IN_JSON = re.compile(r'"error":\s*"([a-z_]{1,40})"')


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> requests.Session:
        session: requests.Session = super().get_requests_session()
        session.mount("https://", TrustingAdapter())
        return session

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        """This signs the person in itself and stops allauth, so that allauth stores no account."""
        answer = sociallogin.account.extra_data
        claims = believed_claims(
            id_token=answer.get("id_token"),
            user_info=answer["userinfo"],
            seconds_away=time.time() - request.session[_LEFT_AT],
        )
        sign_out_address = provider_sign_out.address_for(request, sociallogin)
        start_session(request, admit(claims=claims))
        provider_sign_out.remember(request, sign_out_address)
        raise ImmediateHttpResponse(after_signing_in(sociallogin.state.get("next") or ""))

    def on_authentication_error(
        self, request: HttpRequest, provider: object, exception: Exception | None = None, **details: Any
    ) -> None:
        refusal = _refusal_for(exception) if exception else _refusal_in_answer(request)
        raise ImmediateHttpResponse(_turn_away(request, refusal))


def leave(request: HttpRequest, provider_id: str) -> HttpResponse:
    response = _exchange(views.login, request, provider_id)
    request.session[_LEFT_AT] = time.time()
    return response


def come_back(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _exchange(views.callback, request, provider_id)


def _exchange(step: Callable[..., HttpResponse], request: HttpRequest, provider_id: str) -> HttpResponse:
    if not settings.OIDC_URL:
        raise Http404
    try:
        return step(request, provider_id)
    except (OSError, KeyError) as error:  # There was no answer, or one that lacks a part.
        return _turn_away(request, _refusal_for(error))


def _turn_away(request: HttpRequest, refusal: DirectoryRefusalError) -> HttpResponse:
    logger.warning("A sign-in through the directory failed. %s", refusal.cause)
    messages.error(request, f"The hospital's sign-in did not let you in. {refusal.advice}")
    return redirect("sign-in")


def _refusal_in_answer(request: HttpRequest) -> DirectoryRefusalError:
    code = request.GET.get("error", "")
    if _ERROR_CODE.fullmatch(code):
        return DirectoryRefusalError(f"The provider answered `{code}`.")
    return DirectoryRefusalError("The browser came back late, twice or without a code.")


def _refusal_for(error: Exception) -> DirectoryRefusalError:
    if isinstance(error, DirectoryRefusalError):
        return error
    return DirectoryRefusalError(_cause_of(error))


def _cause_of(error: Exception) -> str:
    """It is never the error's own message, which can quote a token or a secret."""
    match error:
        case requests.exceptions.SSLError():
            return "The provider's certificate is not trusted. PSE_CA_FILE can name its authority."
        case FileNotFoundError():
            return "The file that PSE_CA_FILE names is missing."
        case requests.HTTPError() if error.response is not None:
            return f"The provider answered with HTTP {error.response.status_code}."
        case requests.JSONDecodeError():
            return "The provider's answer is not JSON. Check PSE_OIDC_URL."
        case KeyError():
            return f"The provider's answer lacks {error}."
        case OAuth2Error() if error.__cause__:
            return f"The ID token is not valid ({type(error.__cause__).__name__})."
        case OAuth2Error():
            code = _ERROR_CODE_IN_JSON.search(str(error))
            reason = code[1] if code else "no reason given"
            return f"The provider gave no usable token ({reason})."
        case _:
            return f"The provider could not be reached ({type(error).__name__})."
