"""Signing in, and the guard on every page that needs it."""

from django import forms
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from pse_reporting.accounts.actions import (
    WRONG_CODE,
    ThrottledError,
    note_failed_sign_in,
    sign_in_throttles,
    spend_code,
)
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.requests import address_of
from pse_reporting.web.shared.sessions import start_session


def code_field(label: str, *, required: bool = True) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"})
    return forms.CharField(label=label, max_length=20, widget=widget, required=required)


class SignInForm(Form):
    username = forms.CharField(
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
        error_messages={"required": "Enter your username."},
    )
    password = forms.CharField(
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        error_messages={"required": "Enter your password."},
    )
    code = code_field("Code from your authenticator app, if you use one", required=False)

    def sign_in(self, request: HttpRequest) -> bool:
        if not self.is_valid():
            return False
        throttles = sign_in_throttles(self.cleaned_data["username"], address_of(request))
        with self.showing_errors():
            try:
                for throttle in throttles:  # paid for first, so that parallel guesses count too
                    throttle.spend("Too many wrong passwords for this username. Wait 15 minutes.")
            except ThrottledError as refusal:
                raise ValidationError(str(refusal), code="throttled") from None
            user = auth.authenticate(request, **self.cleaned_data)
            if user is None:
                raise ValidationError("That username and password do not match. Check both and try again.")
            if user.totp_secret and not spend_code(user, code := self.cleaned_data["code"]):
                raise ValidationError(
                    {"code": WRONG_CODE if code else "Enter your password again, with the code."}
                )
            for throttle in throttles:
                throttle.refund()
            start_session(request, user)
        if self.errors and not self.has_error("__all__", "throttled"):
            note_failed_sign_in(self.cleaned_data["username"])
        return not self.errors
