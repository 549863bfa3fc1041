"""Who sent a request, and how."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from pse_reporting.accounts.models import User


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def address_of(request: HttpRequest) -> str:
    """The network address that it came from. It is for throttles only, and is never stored."""
    return str(request.META.get("REMOTE_ADDR", ""))


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def go_to(request: HttpRequest, name: str) -> HttpResponse:
    """Redirect to a route. htmx must be told to load the whole page."""
    if is_htmx(request):
        return HttpResponseClientRedirect(reverse(name))
    return redirect(name)
