"""Filing reports while each part of each deployment fails in turn."""

import os
import random
import resource
import signal
import string
import sys
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import redis

from benchmarks.harness.deployment import Deployment, deployed
from benchmarks.harness.processes import eventually
from benchmarks.harness.server import Server

CLIENTS, ROUNDS, REPORTS_A_FAULT = 8, 2, 75
_FAILED_CALL = (OSError, HTTPException, ValueError)


def run(data: Path) -> dict[str, int]:
    total = Counter[str]()
    for is_hospital in (True, False):
        with TemporaryDirectory() as folder, deployed(Path(folder), is_hospital) as deployment:
            total.update(measured := suffer(deployment, ROUNDS, REPORTS_A_FAULT))
            print(measured, file=sys.stderr)
    return dict(total)


def suffer(deployment: Deployment, rounds: int, reports_a_fault: int) -> dict[str, int]:
    server, acknowledged, stopping = deployment.server, dict[str, str](), threading.Event()
    deployment.start_web()
    deployment.start_workers()
    token, faults = server.become_officer(), _faults(deployment) * rounds

    def file_some_more() -> None:
        wanted = len(acknowledged) + reports_a_fault
        eventually(lambda: len(acknowledged) >= wanted, pause=0.02)

    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [
            pool.submit(_keep_filing, server, token, n, acknowledged, stopping) for n in range(CLIENTS)
        ]
        try:
            file_some_more()
            for fault in faults:
                fault()
                file_some_more()
        finally:
            stopping.set()
        retries = sum(client.result() for client in clients)
    eventually(lambda: not server.work_owed(token), 240, 1)
    stored = _stored(server, token)
    copies = Counter(stored.values())
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(partial(_is_found, server, token), acknowledged.values()))
    deployment.web.pse("verify")
    return {
        "faults": len(faults),
        "acknowledged": len(acknowledged),
        "retries": retries,
        "lost": sum(
            not _opens(server, code, text) or text not in copies for code, text in acknowledged.items()
        ),
        "doubled": sum(n - 1 for n in copies.values()),
        "unsearchable": found.count(False),
    }


def _faults(deployment: Deployment) -> list[Callable[[], object]]:
    faults: list[Callable[[], object]] = [service.kill for service in deployment.services.values()]
    if url := deployment.web.env.get("REDIS_URL"):
        faults.append(lambda: redis.Redis.from_url(url).flushall())
    else:
        faults.append(partial(_kill_child, deployment))
    return [*faults, *(partial(fault, deployment) for fault in (_scramble_index, _cut_index, _fail_writes))]


def _kill_child(deployment: Deployment) -> None:
    eventually(lambda: len(deployment.services["web"].pids()) > 1)
    os.kill(deployment.services["web"].pids()[1], signal.SIGKILL)


def _index_files(deployment: Deployment) -> list[Path]:
    def files() -> list[Path]:
        return [
            path for machine in deployment.machines.values() for path in machine.folder.glob("index/*.bin")
        ]

    eventually(files)
    return files()


def _scramble_index(deployment: Deployment) -> None:
    for path in _index_files(deployment):
        with suppress(FileNotFoundError), path.open("r+b") as file:
            file.write(random.Random(0).randbytes(path.stat().st_size))


def _cut_index(deployment: Deployment) -> None:
    for path in _index_files(deployment):
        with suppress(FileNotFoundError):
            os.truncate(path, path.stat().st_size // 2)


def _fail_writes(deployment: Deployment) -> None:
    """For three seconds the product's processes can write to no file, as with a full disk."""
    for limit, seconds in ((0, 3), (resource.RLIM_INFINITY, 0)):
        for pid in (pid for name in deployment.machines for pid in deployment.services[name].pids()):
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
        time.sleep(seconds)


def _keep_filing(
    server: Server, token: str, seed: int, acknowledged: dict[str, str], stopping: threading.Event
) -> int:
    """Like a person, it sends the same form again until it gets a receipt. Returns how often it had to."""
    chance, retries = random.Random(seed), 0
    while not stopping.wait(0.2):
        text = "Fall near " + " ".join("".join(chance.choices(string.ascii_lowercase, k=9)) for _ in range(4))
        report, deadline = {"narrative": text, "key": str(uuid.uuid4())}, time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                acknowledged[server.api("reports/", body=report)["code"]] = text
                break
            except _FAILED_CALL:
                retries += 1
                time.sleep(0.2)
        if chance.random() < 0.1:
            with suppress(*_FAILED_CALL):
                _is_found(server, token, text)
    return retries


def _stored(server: Server, token: str) -> dict[int, str]:
    stored: dict[int, str] = {}
    for page in count(1):
        listed = server.api(f"events/?page={page}", token)
        stored |= {event["id"]: event["reports"][0]["narrative"] for event in listed["results"]}
        if not listed["next"]:
            break
    return stored


def _opens(server: Server, code: str, text: str) -> bool:
    with suppress(*_FAILED_CALL):
        return bool(server.api("receipt/", body={"code": code})["report"]["narrative"] == text)
    return False


def _is_found(server: Server, token: str, text: str) -> bool:
    ranked = server.api("similar/", token, {"narrative": text, "axis": ["Narrative"], "top": 1})["ranked"]
    return any(case["event"]["reports"][0]["narrative"] == text for case in ranked)
