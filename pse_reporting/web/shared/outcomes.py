"""Telling someone what their form did."""

from django.contrib import messages
from django.http import HttpRequest


def say_what_was_done(request: HttpRequest, success: str | None) -> None:
    """With None, everything was already as it was asked to be."""
    if success:
        messages.success(request, success)
    else:
        messages.info(request, "Nothing was changed.")
