"""Signing in through the hospital's directory. allauth does the OpenID Connect exchange."""

from collections.abc import Callable
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.openid_connect import views
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from pse_reporting.accounts.directory import admit
from pse_reporting.web.access import after_signing_in
from pse_reporting.web.sessions import start_session


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        told = sociallogin.account.extra_data
        start_session(request, admit(claims=told.get("id_token", {}) | told["userinfo"]))
        raise ImmediateHttpResponse(after_signing_in(sociallogin.state.get("next") or ""))

    def on_authentication_error(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        raise ImmediateHttpResponse(_failed(request))


def _failed(request: HttpRequest) -> HttpResponse:
    messages.error(request, "The hospital's sign-in did not let you in. Try again, or ask an administrator.")
    return redirect("sign-in")


def _if_set_up(view: Callable[..., HttpResponse]) -> Callable[[HttpRequest, str], HttpResponse]:
    def guarded(request: HttpRequest, provider_id: str) -> HttpResponse:
        if not settings.OIDC_URL:
            raise Http404
        try:
            return view(request, provider_id)
        except OSError:  # the provider does not answer
            return _failed(request)

    return guarded


leave, come_back = _if_set_up(views.login), _if_set_up(views.callback)
