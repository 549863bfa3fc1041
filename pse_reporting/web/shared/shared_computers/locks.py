"""The server's side of `lock.js`, which hides a page once the session or receipt that opened it has ended."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django_htmx.http import trigger_client_event


def opened_by(request: HttpRequest) -> str | None:
    """The user's id, or the receipt's mark, that the asking page was drawn for."""
    return request.headers.get("PSE-Opened-By")


def is_in_use(request: HttpRequest) -> bool:
    """Whether someone is typing or tapping on the asking page, which keeps it open."""
    return "typing" in request.GET


def stays_open(request: HttpRequest, seconds: float) -> HttpResponse:
    """The answer has a CSRF token, because signing in again in another tab outdates the page's own."""
    return JsonResponse({"seconds": seconds, "token": get_token(request)})


def has_ended() -> HttpResponse:
    return JsonResponse({"seconds": 0})


def out_of_date() -> HttpResponse:
    """Refuses an htmx request. The page stays as it is, with its text and files, and checks its lock."""
    return trigger_client_event(HttpResponse(status=409), "check-lock")
