"""The check step for a form that is only a button: a page of its own, with that one button."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pse_reporting.web.shared.forms import NOT_ANSWERS, Form, posted_fields


def ask_again(request: HttpRequest, form: Form, title: str, *, back: str) -> HttpResponse:
    """Show the action's warning with a button that repeats the request, or show its refusal."""
    carried = [(name, value) for name, value in posted_fields(request) if name not in NOT_ANSWERS]
    context = {"form": form, "title": title, "carried": carried, "back": back}
    return render(request, "shared/forms/check_page.html", context)
