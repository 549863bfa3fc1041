"""The time and the queries that each page takes, through every middleware and template."""

import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from random import Random
from statistics import median
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.test import Client
from django.test.utils import CaptureQueriesContext

from narrative.starter_texts import starter_texts
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.models import Term

ROUNDS = 9
# From a word in most reports to one in few, and a part of a word.
WORDS = ("patient", "insulin", "fall", "tourniquet", "label", "warfar", "night", "pump", "wristband")
_COMPARED_CODES = ("ST12", "ST01", "ST41")

Request = Callable[[], Any]


@dataclass(frozen=True)
class Visit:
    """One request for a page. Each round asks for other events, words and texts."""

    page: str
    request: Request
    is_daily: bool


class Visitors:
    """A reporter who is not signed in, a unit manager and a safety officer."""

    def __init__(self) -> None:
        self._chance = Random(0)
        self._reporter = Client(SERVER_NAME="localhost")
        self._users = {name: User.objects.get(username=name) for name in ("officer", "manager")}
        self._clients = {name: signed_in(user) for name, user in self._users.items()}

    def visits(self, round_number: int) -> Iterator[Visit]:
        """A report is filed in each round, so no page can answer from what it made in the last."""
        word = WORDS[round_number % len(WORDS)]
        yield from self._reporting()
        for role in self._users:
            yield from self._handling(role, word)
        yield from self._following_up()
        yield from self._analysing(word)

    def _reporting(self) -> Iterator[Visit]:
        narrative = self._chance.choice(starter_texts()).narrative
        client = self._reporter
        yield Visit("form", partial(client.get, "/report/"), is_daily=True)
        yield Visit("hint", partial(client.post, "/report/hints/", {"narrative": narrative}), is_daily=True)
        client.post("/report/", {"narrative": narrative, "identity": "anonymous", "key": uuid.uuid4()})
        yield Visit("receipt", partial(client.get, "/report/receipt/"), is_daily=True)

    def _handling(self, role: str, word: str) -> Iterator[Visit]:
        events = visible_to(self._users[role])
        paths = {
            "today": "/today/",
            "inbox": "/inbox/",
            "triage": f"/inbox/{self._any_id(events.filter(status__in=Status.open()))}/",
            "list": "/events/",
            "word_search": f"/events/?q={word}",
            "event": f"/events/{self._any_id(events)}/",
        }
        for page, path in paths.items():
            yield Visit(f"{role}_{page}", partial(self._clients[role].get, path), is_daily=True)

    def _following_up(self) -> Iterator[Visit]:
        review_id = self._any_id(Review.objects.all())
        paths = {
            "reviews": "/reviews/",
            "review": f"/reviews/{review_id}/",
            "actions": "/actions/",
            "action": f"/actions/{self._any_id(Action.objects.exclude(done_on=None))}/",
            "new_action": "/actions/new/",
        }
        for page, path in paths.items():
            yield Visit(page, partial(self._clients["officer"].get, path), is_daily=True)

    def _analysing(self, word: str) -> Iterator[Visit]:
        compared = Term.objects.get(code=self._chance.choice(_COMPARED_CODES))
        paths = {
            "trends": "/trends/",
            "word_trends": f"/trends/?q={word}",
            "clusters": "/clusters/",
            "compare": f"/compare/?terms={compared.pk}",
            "other": "/other/",
            "factors": "/factors/",
            "board_pack": "/board-pack/",
        }
        for page, path in paths.items():
            yield Visit(page, partial(self._clients["officer"].get, path), is_daily=False)

    def _any_id(self, rows: QuerySet[Any]) -> int:
        return int(self._chance.choice(rows.order_by("pk").values_list("pk", flat=True)))


def signed_in(user: User) -> Client:
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    return client


def time_pages(rounds: int = ROUNDS) -> dict[str, dict[str, Any]]:
    """By page, its median milliseconds, its most queries and whether it is in daily use."""
    visitors = Visitors()
    for visit in visitors.visits(0):  # The first round loads the models and the templates.
        _make(visit)

    costs = defaultdict(list)
    is_daily = {}
    for round_number in range(rounds):
        for visit in visitors.visits(round_number):
            costs[visit.page].append(_make(visit))
            is_daily[visit.page] = visit.is_daily
    return {
        page: {
            "ms": 1000 * median(seconds for seconds, _ in measured),
            "queries": max(queries for _, queries in measured),
            "is_daily": is_daily[page],
        }
        for page, measured in costs.items()
    }


def _make(visit: Visit) -> tuple[float, int]:
    """Returns the seconds and the queries that it took."""
    with CaptureQueriesContext(connection) as queries:
        start = time.perf_counter()
        response = visit.request()
        seconds = time.perf_counter() - start
    if response.status_code != HTTPStatus.OK:
        raise RuntimeError(f"The page “{visit.page}” answered {response.status_code}.")
    return seconds, len(queries)
