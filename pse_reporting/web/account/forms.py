"""The forms on a user's own account page."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from pse_reporting.accounts.models import Token, User
from pse_reporting.accounts.queries import USUAL_TOKEN_DAYS, scopes_open_to
from pse_reporting.limits import TOKEN_DAYS
from pse_reporting.web.shared.forms import Form, ModelForm
from pse_reporting.web.shared.sign_in_form import code_field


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


class TokenForm(ModelForm):
    scope = forms.ChoiceField(label="It may", initial=Token.Scope.READ, widget=forms.RadioSelect)
    days = forms.IntegerField(
        label="Days until it expires", min_value=1, max_value=TOKEN_DAYS, initial=USUAL_TOKEN_DAYS
    )

    class Meta:
        model = Token
        fields = ["name", "scope", "days"]
        labels = {"name": "What is the new token for?"}

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        scope_field: Any = self.fields["scope"]
        scope_field.choices = [(scope.value, scope.label) for scope in scopes_open_to(user)]


class EnrolmentForm(Form):
    secret = forms.RegexField(r"^[A-Z2-7]{32}\Z", widget=forms.HiddenInput)
    code = code_field("The six-digit code that the app now shows")
