"""Who sent a request, how, and which ids it names."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from pse_reporting.accounts.models import User

_MOST_DIGITS = 17  # Any more could overflow the database's integers.


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def address_of(request: HttpRequest) -> str:
    """The network address that it came from. It is for throttles only, and is never stored."""
    return str(request.META.get("REMOTE_ADDR", ""))


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def as_id(text: object) -> int:
    """The number in a parameter, or 0, which no row has."""
    digits = str(text)
    if digits.isascii() and digits.isdigit() and len(digits) <= _MOST_DIGITS:
        return int(digits)
    return 0


def go_to(request: HttpRequest, name: str) -> HttpResponse:
    """Redirect to a route. htmx must be told to load the whole page."""
    if is_htmx(request):
        return HttpResponseClientRedirect(reverse(name))
    return redirect(name)
