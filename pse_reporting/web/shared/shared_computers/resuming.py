"""Signing in, and the guard on every page that needs it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.web.shared.requests import user_of
from pse_reporting.web.shared.sign_in_form import SignInForm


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
