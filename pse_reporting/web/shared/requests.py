"""Signing in, and the guard on every page that needs it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from pse_reporting.accounts.models import User


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def go_to(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponseClientRedirect(reverse(name)) if is_htmx(request) else redirect(name)
