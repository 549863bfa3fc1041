"""Fifty clients that file, search and vote over 100,000 events, on both deployments."""

import csv
import io
import random
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from django.db import connection, transaction

from benchmarks.harness.archive import load_archive, use_database
from benchmarks.harness.deployment import Deployment, deployed
from benchmarks.harness.processes import found, free_port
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
from pse_reporting.scheduler.tasks import sweep

EVENTS, CLIENTS, IMPORTED = 100_000, 50, 3_000
PAUSE = 15  # seconds between one client's tasks, on average
IDLE_SECONDS, FLAT_OUT_SECONDS = 100, 20


def run(data: Path) -> dict[str, float]:
    scratch, measured = settings.DATA_DIR, {}
    for name in ("embedded", "hospital"):
        with deployed(scratch / name, name == "hospital", PSE_REQUIRE_TOTP="0") as deployment:
            measured[name] = _measure(data, deployment)
            print(name, measured[name], file=sys.stderr)
            connection.close()
    return {
        "errors": sum(own["errors"] for own in measured.values()),
        "file_p95_busy_over_idle": max(own["file_p95_busy_over_idle"] for own in measured.values()),
        **{f"{name}_{key}": value for name, own in measured.items() for key, value in own.items()},
    }


class Clients:
    def __init__(self, deployment: Deployment, tokens: Sequence[str], texts: Sequence[str]) -> None:
        self.deployment, self.tokens, self.texts = deployment, tokens, texts
        self.errors = self.peak_megabytes = 0

    def run(self, until: Callable[[], bool], pause: float) -> dict[str, list[float]]:
        """The seconds that each request took, by its kind."""
        seconds, stopping = defaultdict[str, list[float]](list), threading.Event()
        with ThreadPoolExecutor(CLIENTS) as pool:
            running = [pool.submit(self._client, n, pause, seconds, stopping) for n in range(CLIENTS)]
            try:
                while not until():
                    time.sleep(0.5)
                    self.peak_megabytes = max(self.peak_megabytes, _megabytes(self.deployment))
            finally:
                stopping.set()
        self.errors += sum(client.result() for client in running)
        return seconds

    def _client(
        self, number: int, pause: float, seconds: dict[str, list[float]], stopping: threading.Event
    ) -> int:
        chance, token, errors = random.Random(f"{number} {pause}"), self.tokens[number], 0

        def call(kind: str, path: str, body: object = None) -> Any:
            start = time.perf_counter()
            answer = self.deployment.server.api(path, token, body)
            seconds[kind].append(time.perf_counter() - start)
            return answer

        while not stopping.wait(chance.expovariate(1 / pause) if pause else 0):
            text, event, task = chance.choice(self.texts)[:400], chance.randint(1, EVENTS), chance.random()
            try:
                if task < 0.5:
                    call("file", "reports/", {"narrative": text})
                elif task < 0.75:
                    call("search", "similar/", {"narrative": text})
                else:
                    case = call("search", f"events/{event}/similar/")["ranked"][0]
                    vote = {"event": event, "match": case["event"]["id"], "ballot": case["ballot"]}
                    call("vote", "votes/", vote | {"agrees": chance.random() < 0.7})
            except (OSError, HTTPException) as error:
                print(error, file=sys.stderr)
                errors += 1
        return errors


def _measure(data: Path, deployment: Deployment) -> dict[str, float]:
    use_database(deployment.socket_folder, deployment.web.folder)
    install(starter=False)
    texts = load_archive(data, EVENTS).texts
    finish_readings()
    sweep()
    users = [User(username=f"officer{n}", name=f"Officer {n}") for n in range(CLIENTS)]
    for user in users:
        save_user(administrator=OPERATOR, user=user, grants=[Grant(role=Role.OFFICER)])
    clients = Clients(
        deployment, [issue_token(user=user, name="load", scope="write") for user in users], texts
    )

    # Idle is with no worker at all. Told of a broker, the embedded server starts none.
    deployment.start_web(REDIS_URL=deployment.web.env.get("REDIS_URL") or f"redis://127.0.0.1:{free_port()}")
    clients.run(_after(10), PAUSE / 2)
    idle = clients.run(_after(IDLE_SECONDS), PAUSE)
    deployment.start_web()
    deployment.start_workers()
    clients.run(_after(10), PAUSE / 2)
    upload, start = _start_import(users[0], texts), time.monotonic()
    busy = clients.run(lambda: _has_learned_from(upload), PAUSE)
    busy_seconds = time.monotonic() - start
    flat_out, start = clients.run(_after(FLAT_OUT_SECONDS), 0), start + busy_seconds
    p95 = {name: 1000 * np.percentile(own["file"], 95) for name, own in (("idle", idle), ("busy", busy))}
    measured = {
        "errors": clients.errors,
        "file_p95_busy_over_idle": p95["busy"] / p95["idle"],
        **{f"file_p95_{name}_ms": value for name, value in p95.items()},
        "search_p95_busy_ms": 1000 * np.percentile(busy["search"], 95),
        "busy_seconds": busy_seconds,
        "requests_a_second": sum(map(len, flat_out.values())) / (time.monotonic() - start),
        "peak_megabytes": clients.peak_megabytes,
    }
    return {key: round(float(value), 2) for key, value in measured.items()}


def _after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def _start_import(user: User, texts: Sequence[str]) -> Upload:
    csv.writer(file := io.StringIO()).writerows(
        [("id", "narrative"), *((f"L{n}", texts[n % len(texts)][:120]) for n in range(IMPORTED))]
    )
    data = file.getvalue().encode()
    with transaction.atomic():
        upload = start_upload(user=user, name="load.csv", data=data, sheet=open_sheet(data))
        Upload.objects.filter(pk=upload.pk).update(state=Upload.State.CHECKED)
        advance_upload(user=user, upload=upload, to=Upload.State.IMPORTING)
    return upload


def _has_learned_from(upload: Upload) -> bool:
    """Whether the worker has imported the file, read its reports and then trained again."""
    upload.refresh_from_db(fields=["state", "batch", "problems"])
    if upload.problems:
        raise RuntimeError(upload.problems)
    stored = stored_suggester()
    return bool(stored and Change.objects.filter(batch__upload=upload, number__lte=stored.through).exists())


def _megabytes(deployment: Deployment) -> int:
    """Of all its processes, with shared pages counted once."""
    kilobytes = 0
    for pid in (pid for service in deployment.services.values() for pid in service.pids()):
        with suppress(OSError, LookupError):
            kilobytes += int(found(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text()))
    return kilobytes * 1024 // 10**6
