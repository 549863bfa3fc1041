"""The menus, and what else the frame of every page needs."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.queries import Permission, permissions_of
from pse_reporting.studies.queries import invitations, research_is_on

# Besides a permission, one of these can be what it takes to be offered a page.
_ANYONE = "anyone"
_HAS_ACTIONS = "has actions"
_RATES = "rates"


@dataclass(frozen=True)
class _Offer:
    label: str
    route: str
    needs: str


@dataclass(frozen=True)
class MenuItem:
    label: str
    url: str
    is_here: bool = False


@dataclass(frozen=True)
class Section:
    label: str
    icon: str
    pages: list[MenuItem]

    @property
    def url(self) -> str:
        return self.pages[0].url

    @property
    def is_here(self) -> bool:
        return any(page.is_here for page in self.pages)

    @property
    def pages_on_show(self) -> list[MenuItem]:
        """Only the section that someone is in lists its pages."""
        return self.pages if self.is_here and len(self.pages) > 1 else []


_ICONS = {
    "Today": "sun",
    "Inbox": "inbox",
    "Events": "queue-list",
    "Patterns": "chart-bar",
    "Reviews": "clipboard-document-check",
    "Report": "pencil-square",
    "Lessons": "light-bulb",
    "Terms": "tag",
    "Set-up": "cog-6-tooth",
}

_SECTIONS = {
    "Today": [_Offer("Today", "today", Permission.READ_EVENTS)],
    "Inbox": [
        _Offer("Inbox", "inbox", Permission.READ_EVENTS),
        _Offer("Duties", "duties", Permission.READ_EVENTS),
        _Offer("Outside reports", "outside-reports", Permission.REVIEW),
        _Offer("Answers owed", "answers-owed", Permission.REVIEW),
        _Offer("Phoned-in report", "phoned-in", Permission.REVIEW),
    ],
    "Events": [
        _Offer("All events", "events", Permission.READ_EVENTS),
        _Offer("Search", "term-search", Permission.READ_EVENTS),
        _Offer("Tag the untagged", "suggested", Permission.REVIEW),
        _Offer("Weights", "weights", Permission.REVIEW),
        _Offer("Import", "imports", Permission.IMPORT),
        _Offer("Audit", "audit", Permission.AUDIT),
    ],
    "Patterns": [
        _Offer("Trends", "trends", Permission.READ_FIGURES),
        _Offer("Ask a question", "answer", Permission.READ_FIGURES),
        _Offer("Answers", "answer-charts", Permission.READ_EVENTS),
        _Offer("Clusters", "clusters", Permission.REVIEW),
        _Offer("Factors", "factors", Permission.READ_EVENTS),
        _Offer("Compare", "compare", Permission.READ_EVENTS),
        _Offer("“Other”", "other", Permission.REVIEW),
        _Offer("Committee pack", "board-pack", Permission.READ_BOARD_PACK),
        _Offer("Serious events", "serious-events", Permission.READ_BOARD_PACK),
        _Offer("Bed-days", "bed-days", Permission.IMPORT),
        _Offer("Research", "studies", _RATES),
    ],
    "Reviews": [
        _Offer("Reviews", "reviews", Permission.READ_EVENTS),
        _Offer("Actions", "actions", _HAS_ACTIONS),
        _Offer("Safety alerts", "safety-alerts", Permission.READ_EVENTS),
    ],
    "Report": [
        _Offer("Report", "report", _ANYONE),
        _Offer("My reports", "my-reports", Permission.SIGNED_IN),
        _Offer("Find my report", "find-receipt", _ANYONE),
        _Offer("Propose a term", "propose-term", Permission.SIGNED_IN),
    ],
    "Lessons": [
        _Offer("Lessons", "lessons", Permission.SIGNED_IN),
        _Offer("Huddle", "huddles", Permission.SIGNED_IN),
        _Offer("To write", "lesson-queue", Permission.REVIEW),
        _Offer("Libraries", "libraries", Permission.READ_EVENTS),
        _Offer("Share", "share-lessons", Permission.REVIEW),
    ],
    "Terms": [
        _Offer("Terms", "terms", Permission.CURATE),
        _Offer("Draft and releases", "releases", Permission.CURATE),
        _Offer("Questions", "question-sets", Permission.CURATE),
        _Offer("Crosswalks", "crosswalks", Permission.CURATE),
        _Offer("Dictionary", "dictionary", Permission.CURATE),
    ],
    "Set-up": [
        _Offer("Checklist", "checklist", Permission.ADMINISTER),
        _Offer("People", "users", Permission.ADMINISTER),
        _Offer("Units", "units", Permission.ADMINISTER),
        _Offer("Posters", "posters", Permission.ADMINISTER),
        _Offer("Routes", "routes", Permission.ADMINISTER),
        _Offer("From imports", "import-additions", Permission.ADMINISTER),
        _Offer("Alerts and deadlines", "rules", Permission.ADMINISTER),
        _Offer("Harm and risk", "harm-levels", Permission.ADMINISTER),
        _Offer("Retention", "retention", Permission.ADMINISTER),
        _Offer("Status", "status", Permission.ADMINISTER),
    ],
}


def context(request: HttpRequest) -> dict[str, Any]:
    """The context processor. An error page can be drawn before the request has a user."""
    user = getattr(request, "user", AnonymousUser())
    held = _needs_met_by(user)
    sections = _sections_offered(held, request.path)
    return {
        "installation": Installation.current(),
        "is_demo": settings.DEMO,
        "has_directory": bool(settings.OIDC_URL),
        "locks": not request.path.startswith(reverse("report")),
        "may": dict.fromkeys(held, True),
        "navigation": [_section(name, pages, held) for name, pages in sections.items()],
        "menu_page_above": _page_above(sections, request.path),
        "unread_notices": user.notices.filter(read=False).count() if isinstance(user, User) else 0,
    }


def home(request: HttpRequest) -> HttpResponse:
    held = permissions_of(request.user)
    if Permission.READ_EVENTS in held:
        return redirect("today")
    if Permission.READ_BOARD_PACK in held:
        return redirect("board-pack")
    if Permission.ADMINISTER in held:
        return redirect("checklist")
    return redirect("report")


def _needs_met_by(user: User | AnonymousUser) -> set[str]:
    held: set[str] = {_ANYONE, *permissions_of(user)}
    if not isinstance(user, User):
        return held
    if Permission.READ_EVENTS in held or user.owned_actions.exists():
        held.add(_HAS_ACTIONS)
    if research_is_on() and (Permission.REVIEW in held or invitations(user)):
        held.add(_RATES)
    return held


def _sections_offered(held: set[str], path: str) -> dict[str, list[MenuItem]]:
    """The pages of each section that has any. The one that is here has the longest match with the path."""
    urls = {}
    for offers in _SECTIONS.values():
        urls.update({offer: reverse(offer.route) for offer in offers if offer.needs in held})
    matching_urls = [url for url in urls.values() if path.startswith(url)]
    here = max(matching_urls, key=len, default="")

    sections = {}
    for name, offers in _SECTIONS.items():
        pages = [MenuItem(offer.label, urls[offer], urls[offer] == here) for offer in offers if offer in urls]
        if pages:
            sections[name] = pages
    return sections


def _page_above(sections: dict[str, list[MenuItem]], path: str) -> MenuItem | None:
    """The menu's page that this one lies under."""
    pages = [page for section in sections.values() for page in section]
    return next((page for page in pages if page.is_here and page.url != path), None)


def _section(name: str, pages: list[MenuItem], held: set[str]) -> Section:
    return Section(_section_label(name, pages, held), _ICONS[name], pages)


def _section_label(name: str, pages: list[MenuItem], held: set[str]) -> str:
    if name == "Events" and Permission.READ_EVENTS not in held:
        return "Records"
    if len(pages) == 1:
        return pages[0].label
    return name
