"""Routes that declare what they show, and the audit of views that follows from it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import ViewSetMixin

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, permissions_of
from pse_reporting.audit import actions as audit
from pse_reporting.limits import SEARCH_LENGTH
from pse_reporting.web.shared.shows import Shows

View = Callable[..., HttpResponseBase]

_POSTED_SEARCH = "pse.words"


def route(
    address: str, view: View, shows: Shows, kwargs: dict[str, Any] | None = None, *, name: str
) -> URLPattern:
    """Django's `path`, with what the route shows."""
    return path(address, _declared(view, shows), kwargs or {}, name=name)


def resource(
    address: str, viewset: type[ViewSetMixin], shows: Shows, *, name: str, item_shows: Shows | None = None
) -> list[URLPattern]:
    """The routes of an API viewset. Those with an id show `item_shows`, where it is given."""
    router = SimpleRouter(use_regex_path=False)
    router.register(address, viewset, name)
    patterns = cast(list[URLPattern], router.urls)
    for pattern in patterns:
        has_id = "pk" in pattern.pattern.converters
        shown = item_shows if item_shows and has_id else shows
        pattern.callback = _declared(pattern.callback, shown)
    return patterns


def shown_by(view: View) -> Shows | None:
    """None for a view whose route has not declared it."""
    return getattr(view, "shows", None)


def note_search(request: HttpRequest, words: str) -> None:
    """For a search that is posted, whose words are not in the address."""
    request.META[_POSTED_SEARCH] = words


def _declared(view: View, shows: Shows) -> View:
    @wraps(view)
    def declared_view(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs)
        if shows.is_audited and response.status_code == 200:
            _record_view(request, shows, kwargs.get("pk"))
        return response

    declared_view.shows = shows  # type: ignore[attr-defined]
    return declared_view


def _record_view(request: HttpRequest, shows: Shows, pk: int | str | None) -> None:
    reader = request.user
    if not isinstance(reader, User):
        return
    if shows.only_to_readers and Permission.READ_EVENTS not in permissions_of(reader):
        return
    if shows.subject and pk is not None:
        if request.method != "OPTIONS":  # The API answers that for any id, and shows nothing of the row.
            # The API's ids arrive as text, and "007" must be logged as the row that "7" is.
            audit.record(reader, audit.VIEWED, shows.subject(pk=int(pk)))
        return
    words = _search_words(request)
    verb = audit.SEARCHED if words else audit.VIEWED
    audit.record_page(reader, verb, request.path, words)


def _search_words(request: HttpRequest) -> str:
    asked = []
    if request.META.get(_POSTED_SEARCH):
        asked.append(request.META[_POSTED_SEARCH])
    for name, values in request.GET.lists():
        if name != "page":
            asked += [f"{name}: {value}" for value in values if value]
    return "; ".join(asked)[:SEARCH_LENGTH].replace("\0", "")
