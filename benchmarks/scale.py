"""One million events beside ten thousand, on PostgreSQL."""

import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import numpy as np
from django.conf import settings
from django.db import connection
from django.db.models import F

from benchmarks.harness.archive import UNITS, EventSampler, load_archive
from benchmarks.harness.database import use_database
from benchmarks.harness.figures import Figures, rounded
from benchmarks.harness.installation import Installation
from benchmarks.harness.postgres import database_url, postgres
from benchmarks.harness.processes import eventually, extract, with_descendants
from benchmarks.harness.server import PASSWORD, Server
from benchmarks.harness.workload import OPEN_EVENTS, add_reviews_and_actions
from pse_reporting.accounts.models import Grant, Role, Unit, User
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.matching.search.index import Filters, current_index
from pse_reporting.matching.search.matrices import update_matrices
from pse_reporting.matching.search.similar import Options, start_search
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.operations.installing import install
from pse_reporting.taxonomy.catalogue import catalogue
from similarity.ranking import THREADS

SMALL = 10_000
LARGE = 1_000_000
SAMPLES = 30
NARRATIVE_CHARACTERS = 500
BYTES_A_WORD = 8


def run(data: Path) -> Figures:
    scratch = settings.DATA_DIR
    small = _measure(data, SMALL, scratch / str(SMALL))
    large = _measure(data, LARGE, scratch / str(LARGE))

    officer_page_ratio = large["officer_page_ms"] / small["officer_page_ms"]
    manager_page_ratio = large["manager_page_ms"] / small["manager_page_ms"]
    figures = {
        "search_over_read": large["search_ms"] / large["read_ms"],
        "page_1m_over_10k": max(officer_page_ratio, manager_page_ratio),
        "officer_page_1m_over_10k": officer_page_ratio,
        "manager_page_1m_over_10k": manager_page_ratio,
        "file_1m_over_10k": large["file_ms"] / small["file_ms"],
        "index_bytes_per_event": large["index_bytes"] / LARGE,
        "private_bytes_per_event": (large["private_bytes"] - small["private_bytes"]) / (LARGE - SMALL),
    }
    for name, value in large.items():
        if name.endswith("_ms"):
            figures[f"{name}_1m"] = value
    return rounded(figures, 2)


def _measure(data: Path, size: int, folder: Path) -> Figures:
    with postgres() as socket_folder:
        installation = Installation(folder, DATABASE_URL=database_url(socket_folder), PSE_REQUIRE_TOTP="0")
        use_database(socket_folder, folder)
        sampler = _load_and_index(data, size)

        # The manager's unit is the first, which has every fortieth event.
        event_ids = (UNITS * sampler.random.integers(1, size // UNITS, SAMPLES)).tolist()
        figures = _measure_index(event_ids)
        with installation.serving() as server:
            figures.update(_measure_server(server, event_ids, sampler.texts))
        print(size, figures, file=sys.stderr)
        connection.close()
        return figures


def _load_and_index(data: Path, size: int) -> EventSampler:
    start = time.monotonic()
    install(starter=False)
    sampler = load_archive(data, size)
    _add_work_in_hand()
    print(f"{size:,} events loaded after {time.monotonic() - start:.0f} s", file=sys.stderr)

    finish_readings()
    update_matrices()
    print(f"{size:,} events indexed after {time.monotonic() - start:.0f} s", file=sys.stderr)

    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("CHECKPOINT")
    return sampler


def _add_work_in_hand() -> None:
    """As many open events, reviews and actions as a large hospital has, whatever the size of its archive."""
    newest = Event.objects.order_by("-pk").values("pk")[:OPEN_EVENTS]
    Event.objects.filter(pk__in=newest).update(
        status=Status.WITH_MANAGER, filed_on=F("occurred_on"), triaged_on=F("occurred_on")
    )
    lead = _add_user("lead", Grant(role=Role.OFFICER))
    add_reviews_and_actions(axis=next(iter(catalogue().axes)), leads=[lead], chance=Random(0))


def _median_ms(function: Callable[[Any], object], arguments: Iterable[Any]) -> float:
    seconds = []
    for argument in arguments:
        start = time.perf_counter()
        function(argument)
        seconds.append(time.perf_counter() - start)
    return 1000 * median(seconds)


def _measure_index(event_ids: list[int]) -> Figures:
    """Time a search beside a bare read of the index's bytes, on as many threads."""
    index = current_index()
    queries = [case_of_event(event) for event in visible_to(OPERATOR).filter(pk__in=event_ids)]
    parts_by_thread = _share_among_threads(index.snapshot.arrays.values())

    def search(query: Any) -> object:
        allowed = index.allowed(scope_of(OPERATOR), Filters())
        return start_search(index.cases, query, Options()).top(10, allowed)

    with ThreadPoolExecutor(THREADS) as pool:

        def read_index(_sample: int) -> object:
            return list(pool.map(_read_every_byte, parts_by_thread))

        # The first call of each warms the caches.
        read_index(0)
        search(queries[0])
        return {
            "read_ms": _median_ms(read_index, range(SAMPLES)),
            "search_ms": _median_ms(search, queries),
            "index_bytes": sum(path.stat().st_size for path in (settings.DATA_DIR / "index").iterdir()),
        }


def _share_among_threads(arrays: Iterable[np.ndarray]) -> list[list[np.ndarray]]:
    """Give each thread an equal part of every array, as 64-bit words."""
    parts_by_thread: list[list[np.ndarray]] = [[] for _ in range(THREADS)]
    for array in arrays:
        as_bytes = array.reshape(-1).view(np.uint8)
        word_count = len(as_bytes) // BYTES_A_WORD
        as_words = as_bytes[: word_count * BYTES_A_WORD].view(np.uint64)
        for thread, part in enumerate(np.array_split(as_words, THREADS)):
            parts_by_thread[thread].append(part)
    return parts_by_thread


def _read_every_byte(parts: list[np.ndarray]) -> object:
    return [np.bitwise_xor.reduce(part) for part in parts]


def _measure_server(server: Server, event_ids: list[int], texts: list[str]) -> Figures:
    manager = _add_user("manager", Grant(role=Role.MANAGER, unit=Unit.objects.earliest("pk")))
    manager_page_ms = _event_page_ms(server, manager, event_ids)
    officer = _add_user("officer", Grant(role=Role.OFFICER))
    officer_page_ms = _event_page_ms(server, officer, event_ids)

    token = issue_token(user=officer, name="benchmark")
    narratives = [f"{texts[number][:NARRATIVE_CHARACTERS]} Marker {number}x." for number in range(SAMPLES)]
    file_ms = _median_ms(partial(_file_and_find, server, token), narratives)

    return {
        "manager_page_ms": manager_page_ms,
        "officer_page_ms": officer_page_ms,
        "file_ms": file_ms,
        "private_bytes": max(map(_private_bytes_of, _web_processes_of(server))),
    }


def _web_processes_of(server: Server) -> list[int]:
    """They are forks of the server, and so have its command line, which the worker has not."""
    pids = with_descendants(server.process.pid)
    command_lines = {pid: Path(f"/proc/{pid}/cmdline").read_bytes() for pid in pids}
    return [pid for pid in pids if command_lines[pid] == command_lines[server.process.pid]]


def _private_bytes_of(pid: int) -> int:
    return 1024 * int(extract(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))


def _add_user(name: str, grant: Grant) -> User:
    user = User(username=name, name=name)
    save_user(administrator=OPERATOR, user=user, grants=[grant], password=PASSWORD)
    return user


def _event_page_ms(server: Server, user: User, event_ids: list[int]) -> float:
    server.submit("/sign-in/?next=/account/", username=user.username, password=PASSWORD)
    paths = [f"/events/{event_id}/" for event_id in event_ids]
    if 'class="case ' not in server.get(paths[0]):
        raise LookupError("The event's page shows no similar cases.")
    return _median_ms(server.get, paths)


def _file_and_find(server: Server, token: str, narrative: str) -> None:
    server.api("reports/", body={"narrative": narrative})
    eventually(lambda: server.finds_narrative(token, narrative), pause=0.01)
