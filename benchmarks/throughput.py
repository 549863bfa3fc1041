"""Eight clients that file, ask for suggestions and search without pause, on `pse demo`.

It uses only that command, the sign-in and account pages and the API. So it can measure another version in the
same run: set `BENCHMARK_AGAINST` to the folder of its checkout.
"""

import os
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPException
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.harness.figures import Figures, prefixed, rounded
from benchmarks.harness.installation import Installation
from benchmarks.harness.processes import cpu_seconds, extract, with_descendants
from benchmarks.harness.reference_data import rows_of
from benchmarks.harness.server import Server

CLIENTS = 8
CALLS = ("reports/", "suggestions/", "similar/")
WARM_UP_SECONDS = 15
MEASURED_SECONDS = 30


def run(data: Path) -> Figures:
    narratives = [row["narrative"] for row in rows_of(data / "ward" / "past.csv")]
    figures = _measure(narratives)
    other_checkout = os.environ.get("BENCHMARK_AGAINST")
    if other_checkout:
        other = _measure(narratives, PYTHONPATH=str(Path(other_checkout).resolve()))
        figures["over_other"] = figures["requests_a_second"] / other["requests_a_second"]
        figures.update(prefixed("other_", other))
    return rounded(figures, 2)


@dataclass
class Tally:
    answered: int = 0
    errors: int = 0


@dataclass(frozen=True)
class Clients:
    """They share the officer's token. Each makes the three calls in turn, with narratives drawn at random."""

    server: Server
    token: str
    narratives: Sequence[str]

    def work_for(self, seconds: float) -> Figures:
        processes = with_descendants(self.server.process.pid)
        cpu_before = cpu_seconds(processes)
        start = time.monotonic()
        with ThreadPoolExecutor(CLIENTS) as pool:
            randoms = [Random(f"{number} {seconds}") for number in range(CLIENTS)]
            tallies = list(pool.map(self._work_until, [start + seconds] * CLIENTS, randoms))
        answered = sum(tally.answered for tally in tallies)
        return {
            "requests_a_second": answered / (time.monotonic() - start),
            "errors": sum(tally.errors for tally in tallies),
            "cpu_ms_a_request": 1000 * (cpu_seconds(processes) - cpu_before) / answered,
        }

    def _work_until(self, end: float, random: Random) -> Tally:
        tally = Tally()
        calls = cycle(CALLS)
        while time.monotonic() < end:
            try:
                self.server.api(next(calls), self.token, {"narrative": random.choice(self.narratives)})
                tally.answered += 1
            except (OSError, HTTPException) as error:
                print(error, file=sys.stderr)
                tally.errors += 1
        return tally


def _measure(narratives: Sequence[str], **settings: str) -> Figures:
    with TemporaryDirectory() as folder:
        installation = Installation(Path(folder), PSE_FILINGS_AN_HOUR="1000000", **settings)  # type: ignore[arg-type]
        with installation.serving("pse", "demo") as server:
            clients = Clients(server, _token_of_the_officer(server), narratives)
            clients.work_for(WARM_UP_SECONDS)
            return clients.work_for(MEASURED_SECONDS)


def _token_of_the_officer(server: Server) -> str:
    server.submit("/sign-in/", username="officer", password="demo")
    account_page = server.submit("/account/", name="throughput", scope="write", days=1)
    return extract(r'new-token"[^>]*>([\w-]+)', account_page)
