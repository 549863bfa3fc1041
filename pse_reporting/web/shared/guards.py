"""Signing in, and the guard on every page that needs it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from pse_reporting.accounts.actions import (
    WRONG_CODE,
    ThrottledError,
    note_failed_sign_in,
    sign_in_throttles,
    spend_code,
)
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, must_enrol, require
from pse_reporting.web.shared import locks
from pse_reporting.web.shared.forms import Form
from pse_reporting.web.shared.sessions import start_session
from pse_reporting.web.shared.visits import Page, author_has_signed_out


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def go_to(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponseClientRedirect(reverse(name)) if is_htmx(request) else redirect(name)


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


def drop_left_form(request: HttpRequest) -> HttpResponse:
    """Back and reload must not show it to the next person, nor send it in their name."""
    messages.error(request, "That form was from before someone signed out, so nothing was sent.")
    return redirect("home" if user_of(request) else "sign-in")


def offer_to_resume(request: HttpRequest, form: SignInForm | None) -> HttpResponse:
    """A page that carries what was posted, to send it again after signing in."""
    carried = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken" and "password" not in name and not name.startswith("resume-")
    ]
    # No page can carry a file, so it asks for each again.
    file_fields = sorted({*request.FILES, *request.POST.getlist("resume-file")})
    context = {
        "form": form,
        "carried": carried,
        "file_fields": file_fields,
        "password_fields": _passwords_typed(request),
    }
    return render(request, "shared/resume.html", context, status=403)


def _passwords_typed(request: HttpRequest) -> list[tuple[str, str]]:
    """The name and label of each. They are asked for again, since a form may save without one."""
    return [
        (name, name.replace("_", " "))
        for name, value in request.POST.items()
        if value and "password" in name and not name.startswith("resume-")
    ]


def needs(
    permission: Permission,
) -> Callable[[Callable[Concatenate[HttpRequest, User, ...], HttpResponseBase]], Page]:
    """Guard a page, and pass it the signed-in user."""

    def guard(view: Callable[Concatenate[HttpRequest, User, ...], HttpResponseBase]) -> Page:
        @wraps(view)
        def guarded(request: HttpRequest, /, **kwargs: Any) -> HttpResponseBase:
            if user_of(request) is None and request.method == "POST" and not is_htmx(request):
                if author_has_signed_out(request):
                    return drop_left_form(request)
                form = SignInForm(
                    request.POST if "resume-username" in request.POST else None, prefix="resume"
                )
                form.is_unchecked = False
                if not form.sign_in(request):
                    return offer_to_resume(request, form)
            user = user_of(request)
            if user is None:
                return locks.out_of_date() if is_htmx(request) else redirect_to_login(request.get_full_path())
            if must_enrol(user) and request.path != reverse("two-step"):
                return go_to(request, "two-step")
            require(user, permission)
            return view(request, user, **kwargs)

        return guarded

    return guard
