from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.permissions import Permission, permissions_of
from pse_reporting.studies.queries import invitations

_ENTRIES = [
    ("Report", "report", None),
    ("Events", "events", Permission.READ_EVENTS),
    ("Search", "term-search", Permission.READ_EVENTS),
    ("Lessons", "lessons", Permission.SIGNED_IN),
    ("Weights", "weights", Permission.REVIEW),
    ("Research", "studies", Permission.REVIEW),
    ("My reports", "my-reports", Permission.SIGNED_IN),
    ("Set-up", "checklist", Permission.ADMINISTER),
    ("Terms", "terms", Permission.CURATE),
    ("People", "users", Permission.ADMINISTER),
    ("Units", "units", Permission.ADMINISTER),
]


def context(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", AnonymousUser())
    held = permissions_of(user)
    entries = [(label, reverse(name)) for label, name, needed in _ENTRIES if needed is None or needed in held]
    if Permission.REVIEW not in held and isinstance(user, User) and invitations(user):
        entries.append(("Research", reverse("studies")))
    if not held:
        entries.append(("Find my report", reverse("find-receipt")))
    here = max((url for _, url in entries if request.path.startswith(url)), key=len, default="")
    return {
        "installation": Installation.current(),
        "is_demo": settings.DEMO,
        "may": dict.fromkeys(held, True),
        "navigation": [(label, url, url == here) for label, url in entries],
    }


def home(request: HttpRequest) -> HttpResponse:
    held = permissions_of(request.user)
    if Permission.READ_EVENTS in held:
        return redirect("events")
    return redirect("checklist" if Permission.ADMINISTER in held else "report")


def health(request: HttpRequest) -> HttpResponse:
    """The middleware has just read the database, so an answer shows that it works."""
    return HttpResponse("ok", content_type="text/plain")
