"""The sign-in form, which several pages draw."""

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest

from pse_reporting.accounts.actions import ThrottledError, check_credentials
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.requests import address_of
from pse_reporting.web.shared.sessions import start_session

_THROTTLED = "throttled"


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

    @property
    def is_throttled(self) -> bool:
        return self.has_error(NON_FIELD_ERRORS, _THROTTLED)

    def sign_in(self, request: HttpRequest) -> bool:
        """Whether they are now signed in. If not, the form says why."""
        if not self.is_valid():
            return False
        with self.showing_errors():
            try:
                user = check_credentials(address=address_of(request), **self.cleaned_data)
            except ThrottledError as refusal:
                raise ValidationError(str(refusal), code=_THROTTLED) from None
            start_session(request, user)
        return not self.errors
