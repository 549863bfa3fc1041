"""A user's own password, second step and API tokens."""

import pyotp
import segno
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from pse_reporting.accounts.actions import change_password, enrol, issue_token, revoke_token
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, enrolment_link, may_enrol, must_enrol
from pse_reporting.web.account.forms import EnrolmentForm, PasswordForm, TokenForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs

_NEW_TOKEN = "new-token"
_NEW_TOKEN_SECONDS = 120
_SECRET_LENGTH = 32


@needs(Permission.SIGNED_IN)
def account(request: HttpRequest, user: User) -> HttpResponse:
    password_form = PasswordForm(request.POST if "new_password" in request.POST else None)
    if password_form.is_valid():
        with password_form.showing_errors():
            change_password(user=user, **password_form.cleaned_data)
            auth.update_session_auth_hash(request, user)
            messages.success(request, "Password changed.")
            return redirect("account")

    token_form = TokenForm(user, request.POST if "name" in request.POST else None)
    if token_form.is_valid():
        secret = issue_token(user=user, **token_form.cleaned_data)
        return _hand_over(request, user, secret)

    context = {
        "password_form": password_form,
        "token_form": token_form,
        "grants": user.grants.all(),
        "tokens": user.tokens.all(),
        "secret": _handed_over(request, user),
    }
    response = render(request, "account/account.html", context)
    response.delete_cookie(_NEW_TOKEN, path=request.path)
    return response


def _hand_over(request: HttpRequest, user: User, secret: str) -> HttpResponse:
    """The next page shows the new token once, so that reloading it makes no other."""
    response = redirect("account")
    response.set_signed_cookie(
        _NEW_TOKEN,
        secret,
        salt=str(user.pk),
        max_age=_NEW_TOKEN_SECONDS,
        path=request.path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Strict",
    )
    return response


def _handed_over(request: HttpRequest, user: User) -> str | None:
    return request.get_signed_cookie(_NEW_TOKEN, default="", salt=str(user.pk), max_age=_NEW_TOKEN_SECONDS)


@needs(Permission.SIGNED_IN)
def two_step(request: HttpRequest, user: User) -> HttpResponse:
    if not may_enrol(user):
        return redirect("account")
    form = EnrolmentForm(posted(request), initial={"secret": pyotp.random_base32()})
    if form.is_valid():
        with form.showing_errors():
            enrol(user=user, **form.cleaned_data)
            auth.update_session_auth_hash(request, user)
            messages.success(request, "Done. From now on, sign in with your password and a code.")
            return redirect("home")
    secret = str(form["secret"].value())[:_SECRET_LENGTH]
    context = {
        "form": form,
        "title": "Set up two-step sign-in",
        "secret": secret,
        "picture": segno.make(enrolment_link(user, secret)).svg_data_uri(scale=5, light="white"),
        "is_required": must_enrol(user),
    }
    return render(request, "account/two_step.html", context)


@require_POST
@needs(Permission.SIGNED_IN)
def revoke(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    revoke_token(user=user, token=get_object_or_404(user.tokens, pk=pk))
    messages.success(request, "Token revoked.")
    return redirect("account")
