"""A user's own password and API tokens."""

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from pse_reporting.accounts.actions import change_password, issue_token, revoke_token
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.web.access import needs
from pse_reporting.web.forms import Form


def new_password_field(
    label: str = "Password", *, required: bool = True, more_help: str = ""
) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=f"At least 10 characters. {more_help}",
        strip=False,
        required=required,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[validate_password],
    )


class PasswordForm(Form):
    old_password = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    new_password = new_password_field("New password")


class TokenForm(Form):
    name = forms.CharField(label="What is the new token for?", max_length=NAME_LENGTH)


@needs(Permission.SIGNED_IN)
def account(request: HttpRequest, user: User) -> HttpResponse:
    password = PasswordForm(request.POST if "new_password" in request.POST else None)
    token = TokenForm(request.POST if "name" in request.POST else None)
    if password.is_valid():
        if user.check_password(password.cleaned_data["old_password"]):
            change_password(user=user, password=password.cleaned_data["new_password"])
            auth.update_session_auth_hash(request, user)
            messages.success(request, "Password changed.")
            return redirect("account")
        password.add_error("old_password", "This is not your current password.")
    secret = ""
    if token.is_valid():
        secret, token = issue_token(user=user, name=token.cleaned_data["name"]), TokenForm()
    return render(request, "access/account.html", {"password": password, "token": token, "secret": secret})


@require_POST
@needs(Permission.SIGNED_IN)
def revoke(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    revoke_token(user=user, token=get_object_or_404(user.tokens, pk=pk))
    messages.success(request, "Token revoked.")
    return redirect("account")
