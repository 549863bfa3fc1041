"""A user's own password, second step and API tokens."""

import pyotp
import segno
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from pse_reporting.accounts.actions import change_password, enrol, issue_token, revoke_token
from pse_reporting.accounts.models import Installation, Token, User
from pse_reporting.accounts.queries import Permission, must_enrol, permissions_of
from pse_reporting.web.account.forms import EnrolmentForm, PasswordForm, TokenForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs

_NEW_TOKEN = "new-token"
_NEW_TOKEN_SECONDS = 120


@needs(Permission.SIGNED_IN)
def account(request: HttpRequest, user: User) -> HttpResponse:
    password = PasswordForm(request.POST if "new_password" in request.POST else None)
    token = TokenForm(request.POST if "name" in request.POST else None)
    if Permission.ADMINISTER not in permissions_of(user):
        token.fields["scope"].choices = Token.Scope.choices[:2]  # type: ignore[attr-defined]
    if password.is_valid():
        if user.check_password(password.cleaned_data["old_password"]):
            change_password(user=user, password=password.cleaned_data["new_password"])
            auth.update_session_auth_hash(request, user)
            messages.success(request, "Password changed.")
            return redirect("account")
        password.add_error("old_password", "This is not your current password.")
    if token.is_valid():
        return _hand_over(request, user, issue_token(user=user, **token.cleaned_data))
    secret = request.get_signed_cookie(_NEW_TOKEN, default="", salt=str(user.pk), max_age=_NEW_TOKEN_SECONDS)
    response = render(
        request, "account/account.html", {"password": password, "token": token, "secret": secret}
    )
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


@needs(Permission.SIGNED_IN)
def two_step(request: HttpRequest, user: User) -> HttpResponse:
    if user.totp_secret or user.directory_id:
        return redirect("account")
    form = EnrolmentForm(posted(request), initial={"secret": pyotp.random_base32()})
    if form.is_valid():
        with form.showing_errors():
            enrol(user=user, **form.cleaned_data)
            auth.update_session_auth_hash(request, user)
            messages.success(request, "Done. From now on, sign in with your password and a code.")
            return redirect("home")
    secret = str(form["secret"].value())[:32]
    link = pyotp.TOTP(secret).provisioning_uri(
        name=user.username, issuer_name=f"PSE Reporting {Installation.current().name}"[:60].strip()
    )
    context = {
        "form": form,
        "title": "Set up two-step sign-in",
        "secret": secret,
        "picture": segno.make(link).svg_data_uri(scale=5, light="white"),
        "is_required": must_enrol(user),
    }
    return render(request, "account/two_step.html", context)


@require_POST
@needs(Permission.SIGNED_IN)
def revoke(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    revoke_token(user=user, token=get_object_or_404(user.tokens, pk=pk))
    messages.success(request, "Token revoked.")
    return redirect("account")
