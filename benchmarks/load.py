"""Fifty clients that file, search and vote over 100,000 events, on both deployments."""

import csv
import io
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from django.conf import settings
from django.db import connection, transaction

from benchmarks.harness.archive import load_archive
from benchmarks.harness.database import use_database
from benchmarks.harness.deployment import Deployment, deployed
from benchmarks.harness.figures import Figures, prefixed, rounded
from benchmarks.harness.processes import extract, free_port
from benchmarks.harness.server import Server
from pse_reporting.accounts.models import Grant, Role, User
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.accounts.tokens import issue_token
from pse_reporting.events.models import Change
from pse_reporting.exchange.imports.uploads import advance_upload, open_sheet, start_upload
from pse_reporting.exchange.models import Upload
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.matching.text.loaded_models import stored_suggester
from pse_reporting.operations.installing import install
from pse_reporting.scheduler.sweeping import sweep

EVENTS = 100_000
CLIENTS = 50
MEAN_PAUSE = 15  # seconds between one client's tasks
FILING_SHARE = 0.5
TEXT_SEARCH_SHARE = 0.25  # the remaining tasks open an event's similar cases and vote
AGREEING_SHARE = 0.7
NARRATIVE_CHARACTERS = 400

IMPORTED_REPORTS = 3_000
IMPORTED_CHARACTERS = 120

WARM_UP_SECONDS = 10
IDLE_SECONDS = 100
FLAT_OUT_SECONDS = 20
SECONDS_BETWEEN_MEMORY_SAMPLES = 0.5

# The seconds that each request took, by its kind.
Timings = dict[str, list[float]]


def run(data: Path) -> Figures:
    scratch = settings.DATA_DIR
    by_deployment = {}
    for name in ("embedded", "hospital"):
        with deployed(scratch / name, is_hospital=name == "hospital", PSE_REQUIRE_TOTP="0") as deployment:
            by_deployment[name] = _measure(data, deployment)
            print(name, by_deployment[name], file=sys.stderr)
            connection.close()

    figures = {
        "errors": sum(measured["errors"] for measured in by_deployment.values()),
        "file_p95_busy_over_idle": max(
            measured["file_p95_busy_over_idle"] for measured in by_deployment.values()
        ),
    }
    for name, measured in by_deployment.items():
        figures.update(prefixed(f"{name}_", measured))
    return figures


@dataclass(frozen=True)
class Client:
    """One officer, who files, searches and votes at random."""

    server: Server
    token: str
    texts: Sequence[str]
    random: Random
    timings: Timings

    def work_until(self, stopping: threading.Event, mean_pause: float) -> int:
        """Returns how many tasks failed."""
        errors = 0
        while not stopping.wait(self._draw_pause(mean_pause)):
            try:
                self._do_a_task()
            except (OSError, HTTPException) as error:
                print(error, file=sys.stderr)
                errors += 1
        return errors

    def _draw_pause(self, mean_pause: float) -> float:
        if not mean_pause:
            return 0
        return self.random.expovariate(1 / mean_pause)

    def _do_a_task(self) -> None:
        narrative = self.random.choice(self.texts)[:NARRATIVE_CHARACTERS]
        event_id = self.random.randint(1, EVENTS)
        task = self.random.random()
        if task < FILING_SHARE:
            self._timed_call("file", "reports/", {"narrative": narrative})
        elif task < FILING_SHARE + TEXT_SEARCH_SHARE:
            self._timed_call("search", "similar/", {"narrative": narrative})
        else:
            self._vote_on_best_match(event_id)

    def _vote_on_best_match(self, event_id: int) -> None:
        best = self._timed_call("search", f"events/{event_id}/similar/")["ranked"][0]
        vote = {
            "event": event_id,
            "match": best["event"]["id"],
            "ballot": best["ballot"],
            "agrees": self.random.random() < AGREEING_SHARE,
        }
        self._timed_call("vote", "votes/", vote)

    def _timed_call(self, kind: str, path: str, body: object = None) -> Any:
        start = time.perf_counter()
        answer = self.server.api(path, self.token, body)
        self.timings[kind].append(time.perf_counter() - start)
        return answer


class Crowd:
    """All the clients. It keeps count of their errors, and of the most memory that serving them took."""

    def __init__(self, deployment: Deployment, tokens: Sequence[str], texts: Sequence[str]) -> None:
        self._deployment = deployment
        self._tokens = tokens
        self._texts = texts
        self.errors = 0
        self.peak_megabytes = 0

    def work_for(self, seconds: float, mean_pause: float) -> Timings:
        end = time.monotonic() + seconds
        return self.work_until(lambda: time.monotonic() > end, mean_pause)

    def warm_up(self) -> None:
        self.work_for(WARM_UP_SECONDS, MEAN_PAUSE / 2)

    def work_until(self, is_done: Callable[[], bool], mean_pause: float) -> Timings:
        timings: Timings = defaultdict(list)
        stopping = threading.Event()
        with ThreadPoolExecutor(CLIENTS) as pool:
            error_counts = []
            for number, token in enumerate(self._tokens):
                random = Random(f"{number} {mean_pause}")
                client = Client(self._deployment.server, token, self._texts, random, timings)
                error_counts.append(pool.submit(client.work_until, stopping, mean_pause))
            try:
                while not is_done():
                    time.sleep(SECONDS_BETWEEN_MEMORY_SAMPLES)
                    self.peak_megabytes = max(self.peak_megabytes, _megabytes_in_use(self._deployment))
            finally:
                stopping.set()
        self.errors += sum(count.result() for count in error_counts)
        return timings


def _measure(data: Path, deployment: Deployment) -> Figures:
    use_database(deployment.socket_folder, deployment.web.folder)
    install(starter=False)
    texts = load_archive(data, EVENTS).texts
    finish_readings()
    sweep()
    officers = [_add_officer(number) for number in range(CLIENTS)]
    tokens = [issue_token(user=officer, name="load", scope="write") for officer in officers]
    crowd = Crowd(deployment, tokens, texts)

    _start_web_with_no_worker(deployment)
    crowd.warm_up()
    idle = crowd.work_for(IDLE_SECONDS, MEAN_PAUSE)

    deployment.start_web()
    deployment.start_workers()
    crowd.warm_up()
    upload = _start_import(officers[0], texts)
    busy_start = time.monotonic()
    busy = crowd.work_until(lambda: _has_learned_from(upload), MEAN_PAUSE)
    busy_seconds = time.monotonic() - busy_start

    flat_out_start = time.monotonic()
    flat_out = crowd.work_for(FLAT_OUT_SECONDS, mean_pause=0)
    flat_out_seconds = time.monotonic() - flat_out_start
    flat_out_requests = sum(len(seconds) for seconds in flat_out.values())

    figures = {
        "errors": float(crowd.errors),
        "file_p95_busy_over_idle": _p95_ms(busy["file"]) / _p95_ms(idle["file"]),
        "file_p95_idle_ms": _p95_ms(idle["file"]),
        "file_p95_busy_ms": _p95_ms(busy["file"]),
        "search_p95_busy_ms": _p95_ms(busy["search"]),
        "busy_seconds": busy_seconds,
        "requests_a_second": flat_out_requests / flat_out_seconds,
        "peak_megabytes": float(crowd.peak_megabytes),
    }
    return rounded(figures, 2)


def _add_officer(number: int) -> User:
    officer = User(username=f"officer{number}", name=f"Officer {number}")
    save_user(administrator=OPERATOR, user=officer, grants=[Grant(role=Role.OFFICER)])
    return officer


def _start_web_with_no_worker(deployment: Deployment) -> None:
    """The embedded server starts no worker if it is told of a broker, even one that does not exist."""
    broker = deployment.web.env.get("REDIS_URL") or f"redis://127.0.0.1:{free_port()}"
    deployment.start_web(REDIS_URL=broker)


def _p95_ms(seconds: Sequence[float]) -> float:
    return float(1000 * np.percentile(seconds, 95))


def _csv_of_reports(texts: Sequence[str]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["id", "narrative"])
    for number in range(IMPORTED_REPORTS):
        text = texts[number % len(texts)]
        writer.writerow([f"L{number}", text[:IMPORTED_CHARACTERS]])
    return file.getvalue().encode()


def _start_import(officer: User, texts: Sequence[str]) -> Upload:
    data = _csv_of_reports(texts)
    with transaction.atomic():
        upload = start_upload(user=officer, name="load.csv", data=data, sheet=open_sheet(data))
        Upload.objects.filter(pk=upload.pk).update(state=Upload.State.CHECKED)
        advance_upload(user=officer, upload=upload, to=Upload.State.IMPORTING)
    return upload


def _has_learned_from(upload: Upload) -> bool:
    """Whether the worker has imported the file, stored its reports' readings and then trained again."""
    upload.refresh_from_db(fields=["state", "batch", "problems"])
    if upload.problems:
        raise RuntimeError(upload.problems)
    suggester = stored_suggester()
    if not suggester:
        return False
    return Change.objects.filter(batch__upload=upload, number__lte=suggester.through).exists()


def _megabytes_in_use(deployment: Deployment) -> int:
    """The memory of all its processes, with shared pages counted once."""
    kibibytes = 0
    for service in deployment.services.values():
        for pid in service.pids():
            with suppress(OSError, LookupError):
                memory = Path(f"/proc/{pid}/smaps_rollup").read_text()
                kibibytes += int(extract(r"Pss:\s+(\d+)", memory))
    return kibibytes * 1024 // 10**6
