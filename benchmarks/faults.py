"""Filing reports while each part of each deployment fails in turn."""

import os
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
from random import Random
from tempfile import TemporaryDirectory

import redis

from benchmarks.harness.deployment import Deployment, deployed
from benchmarks.harness.processes import children_of, eventually
from benchmarks.harness.server import Server

CLIENTS = 8
ROUNDS = 2
REPORTS_A_FAULT = 75
CHANCE_OF_SEARCHING = 0.1
SECONDS_BETWEEN_CALLS = 0.2
SECONDS_OF_RETRYING = 120
SECONDS_OF_FULL_DISK = 3
SECONDS_TO_CATCH_UP = 240
_FAILED_CALL = (OSError, HTTPException, ValueError)

Fault = Callable[[], object]


def run(data: Path) -> dict[str, int]:
    total = Counter[str]()
    for is_hospital in (True, False):
        with TemporaryDirectory() as folder, deployed(Path(folder), is_hospital) as deployment:
            counts = file_through_faults(deployment, ROUNDS, REPORTS_A_FAULT)
            print(counts, file=sys.stderr)
            total.update(counts)
    return dict(total)


def file_through_faults(deployment: Deployment, rounds: int, reports_a_fault: int) -> dict[str, int]:
    """Cause every fault in each round, then count the reports that were lost, doubled or hidden."""
    deployment.start_web()
    deployment.start_workers()
    server = deployment.server
    token = server.become_officer()
    faults = _faults(deployment) * rounds

    reporters = Reporters(server, token)
    retries = reporters.file_during(faults, reports_a_fault)
    acknowledged = reporters.narrative_by_code
    eventually(lambda: not server.work_owed(token), SECONDS_TO_CATCH_UP, pause=1)

    copies = _copies_by_narrative(server, token)
    with ThreadPoolExecutor(2) as pool:
        is_searchable = list(pool.map(reporters.finds, acknowledged.values()))
    deployment.web.pse("verify")

    lost = 0
    for code, narrative in acknowledged.items():
        if not _receipt_opens(server, code, narrative) or narrative not in copies:
            lost += 1
    return {
        "faults": len(faults),
        "acknowledged": len(acknowledged),
        "retries": retries,
        "lost": lost,
        "doubled": copies.total() - len(copies),
        "unsearchable": is_searchable.count(False),
    }


class Reporters:
    """Clients that keep filing, and remember each report for which they got a receipt."""

    def __init__(self, server: Server, token: str) -> None:
        self.narrative_by_code: dict[str, str] = {}
        self._server = server
        self._token = token
        self._stopping = threading.Event()

    def file_during(self, faults: list[Fault], reports_a_fault: int) -> int:
        """Returns how often a report had to be sent again."""
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(self._keep_filing, Random(seed)) for seed in range(CLIENTS)]
            try:
                self._await_more_receipts(reports_a_fault)
                for fault in faults:
                    fault()
                    self._await_more_receipts(reports_a_fault)
            finally:
                self._stopping.set()
            return sum(client.result() for client in clients)

    def finds(self, narrative: str) -> bool:
        return self._server.finds_narrative(self._token, narrative, top=1)

    def _await_more_receipts(self, more: int) -> None:
        wanted = len(self.narrative_by_code) + more
        eventually(lambda: len(self.narrative_by_code) >= wanted, pause=0.02)

    def _keep_filing(self, random: Random) -> int:
        retries = 0
        while not self._stopping.wait(SECONDS_BETWEEN_CALLS):
            narrative = _unique_narrative(random)
            retries += self._send_until_acknowledged(narrative)
            if random.random() < CHANCE_OF_SEARCHING:
                with suppress(*_FAILED_CALL):
                    self.finds(narrative)
        return retries

    def _send_until_acknowledged(self, narrative: str) -> int:
        """Like a person, send the same form again until a receipt comes. Returns the number of retries."""
        report = {"narrative": narrative, "key": str(uuid.uuid4())}
        deadline = time.monotonic() + SECONDS_OF_RETRYING
        retries = 0
        while time.monotonic() < deadline:
            try:
                receipt = self._server.api("reports/", body=report)
            except _FAILED_CALL:
                retries += 1
                time.sleep(SECONDS_BETWEEN_CALLS)
            else:
                self.narrative_by_code[receipt["code"]] = narrative
                break
        return retries


def _unique_narrative(random: Random) -> str:
    words = ["".join(random.choices(string.ascii_lowercase, k=9)) for _ in range(4)]
    return "Fall near " + " ".join(words)


def _copies_by_narrative(server: Server, token: str) -> Counter[str]:
    narrative_by_event = {}
    for number in count(1):
        page = server.api(f"events/?page={number}", token)
        for event in page["results"]:
            narrative_by_event[event["id"]] = event["reports"][0]["narrative"]
        if not page["next"]:
            break
    return Counter(narrative_by_event.values())


def _receipt_opens(server: Server, code: str, narrative: str) -> bool:
    try:
        receipt = server.api("receipt/", body={"code": code})
    except _FAILED_CALL:
        return False
    return bool(receipt["report"]["narrative"] == narrative)


def _faults(deployment: Deployment) -> list[Fault]:
    faults: list[Fault] = [service.kill for service in deployment.services.values()]
    redis_url = deployment.web.env.get("REDIS_URL")
    if redis_url:
        faults.append(partial(_empty_redis, redis_url))
    else:
        faults.append(partial(_kill_embedded_worker, deployment))
    faults.append(partial(_kill_a_web_process, deployment))
    faults.append(partial(_scramble_index, deployment))
    faults.append(partial(_cut_index, deployment))
    faults.append(partial(_fail_writes, deployment))
    return faults


def _empty_redis(url: str) -> None:
    redis.Redis.from_url(url).flushall()


def _kill_embedded_worker(deployment: Deployment) -> None:
    def workers() -> list[int]:
        return [pid for pid in children_of(deployment.services["web"].process.pid) if _is_a_worker(pid)]

    eventually(workers)
    os.kill(workers()[0], signal.SIGKILL)


def _kill_a_web_process(deployment: Deployment) -> None:
    """On one core, the server is its own only web process."""
    web_pids = [pid for pid in deployment.services["web"].pids() if not _is_a_worker(pid)]
    with suppress(ProcessLookupError):
        os.kill(web_pids[-1], signal.SIGKILL)


def _is_a_worker(pid: int) -> bool:
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_bytes().endswith(b"\0work\0")
    return False


def _index_files(deployment: Deployment) -> list[Path]:
    files: list[Path] = []
    for machine in deployment.machines.values():
        files.extend(machine.folder.glob("index/*.bin"))
    return files


def _await_index_files(deployment: Deployment) -> list[Path]:
    eventually(lambda: _index_files(deployment))
    return _index_files(deployment)


def _scramble_index(deployment: Deployment) -> None:
    for path in _await_index_files(deployment):
        with suppress(FileNotFoundError), path.open("r+b") as file:
            file.write(Random(0).randbytes(path.stat().st_size))


def _cut_index(deployment: Deployment) -> None:
    for path in _await_index_files(deployment):
        with suppress(FileNotFoundError):
            os.truncate(path, path.stat().st_size // 2)


def _fail_writes(deployment: Deployment) -> None:
    """For a few seconds the product's processes can write to no file, as with a full disk."""
    _limit_file_size(deployment, 0)
    time.sleep(SECONDS_OF_FULL_DISK)
    _limit_file_size(deployment, resource.RLIM_INFINITY)


def _limit_file_size(deployment: Deployment, limit: int) -> None:
    for name in deployment.machines:
        for pid in deployment.services[name].pids():
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
