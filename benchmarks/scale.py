"""One million events beside ten thousand, on PostgreSQL."""

import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from django.conf import settings
from django.db import connection

from benchmarks.harness.archive import UNITS, load_archive, use_database
from benchmarks.harness.installation import Installation
from benchmarks.harness.postgres import postgres
from benchmarks.harness.processes import eventually, found
from benchmarks.harness.server import PASSWORD, Server
from pse_reporting.accounts.models import Grant, Role, Unit, User
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.matching.search.index import Filters, current_index
from pse_reporting.matching.search.matrices import update_matrices
from pse_reporting.matching.search.similar import Options, start_search
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.operations.installing import install
from similarity.ranking import THREADS

SMALL, LARGE = 10_000, 1_000_000
SAMPLES = 30


def run(data: Path) -> dict[str, float]:
    scratch = settings.DATA_DIR
    small, large = (_measure(data, size, scratch / str(size)) for size in (SMALL, LARGE))
    pages = {role: large[f"{role}_page_ms"] / small[f"{role}_page_ms"] for role in ("officer", "manager")}
    measured = {
        "search_over_read": large["search_ms"] / large["read_ms"],
        "page_1m_over_10k": max(pages.values()),
        **{f"{role}_page_1m_over_10k": ratio for role, ratio in pages.items()},
        "file_1m_over_10k": large["file_ms"] / small["file_ms"],
        "index_bytes_per_event": large["index_bytes"] / LARGE,
        "private_bytes_per_event": (large["private_bytes"] - small["private_bytes"]) / (LARGE - SMALL),
        **{f"{key}_1m": value for key, value in large.items() if key.endswith("_ms")},
    }
    return {key: round(value, 2) for key, value in measured.items()}


def _median_ms(action: Callable[[Any], object], inputs: Iterable[Any]) -> float:
    seconds = []
    for each in inputs:
        start = time.perf_counter()
        action(each)
        seconds.append(time.perf_counter() - start)
    return 1000 * median(seconds)


def _measure(data: Path, size: int, folder: Path) -> dict[str, float]:
    with postgres() as socket_folder:
        database = f"postgres://pse@/pse?host={socket_folder}"
        installation, start = (
            Installation(folder, DATABASE_URL=database, PSE_REQUIRE_TOTP="0"),
            time.monotonic(),
        )
        use_database(socket_folder, folder)
        install(starter=False)
        spread = load_archive(data, size)
        print(f"{size:,} events loaded after {time.monotonic() - start:.0f} s", file=sys.stderr)
        finish_readings()
        update_matrices()
        print(f"{size:,} events indexed after {time.monotonic() - start:.0f} s", file=sys.stderr)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("CHECKPOINT")

        # The manager's unit is the first, which has every fortieth event.
        event_ids = (UNITS * spread.random.integers(1, size // UNITS, SAMPLES)).tolist()
        measured = _search_and_read(event_ids)
        grants = {
            "manager": Grant(role=Role.MANAGER, unit=Unit.objects.earliest("pk")),
            "officer": Grant(role=Role.OFFICER),
        }
        with installation.serving() as server:
            for name, grant in grants.items():
                save_user(
                    administrator=OPERATOR,
                    user=(user := User(username=name, name=name)),
                    grants=[grant],
                    password=PASSWORD,
                )
                server.submit("/sign-in/?next=/account/", username=name, password=PASSWORD)
                found('(class="case )', server.get(f"/events/{event_ids[0]}/"))
                measured[f"{name}_page_ms"] = _median_ms(lambda pk: server.get(f"/events/{pk}/"), event_ids)
            token = issue_token(user=user, name="benchmark")
            texts = [f"{spread.texts[n][:500]} Marker {n}x." for n in range(SAMPLES)]
            measured["file_ms"] = _median_ms(lambda text: _file_and_find(server, token, text), texts)
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            measured["private_bytes"] = 1024 * int(found(r"RssAnon:\s+(\d+)", status))
        print(size, measured, file=sys.stderr)
        connection.close()
        return measured


def _search_and_read(event_ids: list[int]) -> dict[str, float]:
    index = current_index()
    queries = [case_of_event(event) for event in visible_to(OPERATOR).filter(pk__in=event_ids)]
    held = [array.reshape(-1).view(np.uint8) for array in index.snapshot.arrays.values()]
    shares = [np.array_split(array[: len(array) // 8 * 8].view(np.uint64), THREADS) for array in held]

    def search(query: Any) -> object:
        return start_search(index, query, Options()).top(10, index.allowed(scope_of(OPERATOR), Filters()))

    with ThreadPoolExecutor(THREADS) as pool:

        def read(_: int) -> object:
            return list(
                pool.map(lambda own: [np.bitwise_xor.reduce(part) for part in own], zip(*shares, strict=True))
            )

        read(0)
        search(queries[0])
        return {
            "read_ms": _median_ms(read, range(SAMPLES)),
            "search_ms": _median_ms(search, queries),
            "index_bytes": sum(path.stat().st_size for path in (settings.DATA_DIR / "index").iterdir()),
        }


def _file_and_find(server: Server, token: str, text: str) -> None:
    server.api("reports/", body={"narrative": text})

    def is_found() -> bool:
        ranked = server.api("similar/", token, {"narrative": text, "axis": ["Narrative"]})["ranked"]
        return any(case["event"]["reports"][0]["narrative"] == text for case in ranked)

    eventually(is_found, pause=0.01)
