"""Ending the session at the directory's provider too, by OpenID Connect's RP-initiated logout."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

_IN_SESSION = "provider_sign_out"


def address_for(request: HttpRequest, sociallogin: Any) -> str:
    """Empty if the provider offers none. Worked out at sign-in, so that signing out cannot fail."""
    provider = sociallogin.provider
    endpoint = provider.get_oauth2_adapter(request).openid_config.get("end_session_endpoint")
    if not endpoint:
        return ""
    parameters = {
        "client_id": provider.app.client_id,
        "id_token_hint": sociallogin.state["id_token"],
        "post_logout_redirect_uri": request.build_absolute_uri(reverse("report")),
    }
    separator = "&" if "?" in endpoint else "?"
    return f"{endpoint}{separator}{urlencode(parameters)}"


def remember(request: HttpRequest, address: str) -> None:
    request.session[_IN_SESSION] = address


def remembered(request: HttpRequest) -> str:
    return str(request.session.get(_IN_SESSION, ""))


def page(request: HttpRequest, address: str) -> HttpResponse:
    """It is not a redirect, since the content security policy lets no form lead to another site."""
    response = render(request, "sign_in/provider_sign_out.html", {"address": address})
    response["Refresh"] = f"0; url={address}"
    messages.success(request, "You have signed out.")  # The page that the provider returns to shows it.
    return response
