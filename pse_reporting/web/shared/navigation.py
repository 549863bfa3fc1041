from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.queries import Permission, permissions_of
from pse_reporting.studies.queries import invitations

# Each section's pages: a label, a route, and what it takes to be offered.
_SECTIONS: dict[str, list[tuple[str, str, str]]] = {
    "Inbox": [
        ("Inbox", "inbox", Permission.READ_EVENTS),
        ("Duties", "duties", Permission.READ_EVENTS),
        ("Phoned-in report", "phoned-in", Permission.REVIEW),
    ],
    "Events": [
        ("All events", "events", Permission.READ_EVENTS),
        ("Search", "term-search", Permission.READ_EVENTS),
        ("Tag the untagged", "suggested", Permission.REVIEW),
        ("Import", "imports", Permission.IMPORT),
        ("Audit", "audit", Permission.AUDIT),
    ],
    "Patterns": [
        ("Trends", "trends", Permission.READ_EVENTS),
        ("Clusters", "clusters", Permission.REVIEW),
        ("Factors", "factors", Permission.READ_EVENTS),
        ("Compare", "compare", Permission.READ_EVENTS),
        ("“Other”", "other", Permission.REVIEW),
        ("Board pack", "board-pack", Permission.REVIEW),
        ("Bed-days", "bed-days", Permission.IMPORT),
    ],
    "Reviews": [("Reviews", "reviews", Permission.READ_EVENTS), ("Actions", "actions", "has actions")],
    "Report": [
        ("Report", "report", "anyone"),
        ("My reports", "my-reports", Permission.SIGNED_IN),
        ("Find my report", "find-receipt", "anyone"),
        ("Propose a term", "propose-term", Permission.SIGNED_IN),
    ],
    "Lessons": [
        ("Lessons", "lessons", Permission.SIGNED_IN),
        ("Huddle", "huddles", Permission.SIGNED_IN),
        ("To write", "lesson-queue", Permission.REVIEW),
    ],
    "Research": [("Research", "studies", "rates"), ("Weights", "weights", Permission.REVIEW)],
    "Terms": [
        ("Terms", "terms", Permission.CURATE),
        ("Draft and releases", "releases", Permission.CURATE),
        ("Crosswalks", "crosswalks", Permission.CURATE),
        ("Dictionary", "dictionary", Permission.CURATE),
    ],
    "Set-up": [
        ("Checklist", "checklist", Permission.ADMINISTER),
        ("People", "users", Permission.ADMINISTER),
        ("Units", "units", Permission.ADMINISTER),
        ("From imports", "import-additions", Permission.ADMINISTER),
        ("Alerts and deadlines", "rules", Permission.ADMINISTER),
        ("Retention", "retention", Permission.ADMINISTER),
        ("Status", "status", Permission.ADMINISTER),
    ],
}


def context(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", AnonymousUser())
    held: set[str] = {"anyone", *permissions_of(user)}
    if isinstance(user, User):
        held |= {"has actions"} if Permission.READ_EVENTS in held or user.owned_actions.exists() else set()
        held |= {"rates"} if Permission.REVIEW in held or invitations(user) else set()
    sections = {
        name: pages
        for name, all_pages in _SECTIONS.items()
        if (pages := [(label, reverse(route)) for label, route, needed in all_pages if needed in held])
    }
    urls = (url for pages in sections.values() for _, url in pages)
    here = max((url for url in urls if request.path.startswith(url)), key=len, default="")
    current = next((pages for pages in sections.values() if here in dict(pages).values()), [])
    return {
        "installation": Installation.current(),
        "is_demo": settings.DEMO,
        "has_directory": bool(settings.OIDC_URL),
        "locks": not request.path.startswith(reverse("report")),
        "may": dict.fromkeys(held, True),
        "navigation": [
            (_title(name, pages, held), pages[0][1], pages is current) for name, pages in sections.items()
        ],
        "siblings": [(label, url, url == here) for label, url in current] if len(current) > 1 else [],
        "unread_notices": user.notices.filter(read=False).count() if isinstance(user, User) else 0,
    }


def _title(section: str, pages: list[tuple[str, str]], held: set[str]) -> str:
    if section == "Events" and Permission.READ_EVENTS not in held:
        return "Records"
    return section if len(pages) > 1 else pages[0][0]


def home(request: HttpRequest) -> HttpResponse:
    held = permissions_of(request.user)
    if Permission.READ_EVENTS in held:
        return redirect("inbox")
    return redirect("checklist" if Permission.ADMINISTER in held else "report")
