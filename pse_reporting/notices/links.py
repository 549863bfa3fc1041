"""Naming the page that a notice leads to, without knowing its address."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from django.conf import settings
from django.utils.module_loading import import_string


class Page(Enum):
    """The kinds of page to which code below `web` can send someone."""

    AUDIT_LOG = auto()
    CLUSTER = auto()
    CORRECTIVE_ACTION = auto()
    EVENT = auto()
    EVENT_LIST = auto()
    FIRST_ADMINISTRATOR = auto()
    IMPORT_ADDITIONS = auto()
    INBOX = auto()
    LESSON = auto()
    MISSING_TERMS = auto()
    NOTICES = auto()
    OWN_REPORT = auto()
    PROPOSE_A_TERM = auto()
    RATING = auto()
    RELEASES = auto()
    REVIEW = auto()
    SAFETY_ALERT = auto()
    TRIAGE = auto()
    UNIT_REQUEST = auto()


@dataclass(frozen=True)
class Link:
    """A kind of page, the id of what it shows if it shows one thing, and its filters."""

    page: Page
    id: int | str | None = None
    query: Mapping[str, str] = field(default_factory=dict)

    def path(self) -> str:
        """`web` owns the addresses, so a setting names the function there that knows them."""
        path_of: Callable[[Link], str] = import_string(settings.LINK_PATH_FUNCTION)
        return path_of(self)


def id_shown_at(path: str, page: Page) -> int | None:
    """The id of the row that a stored path leads to, or None if it leads to another kind of page."""
    for digits in re.findall(r"[0-9]+", path):
        if Link(page, digits).path() == path:
            return int(digits)
    return None
