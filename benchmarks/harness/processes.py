"""Starting, awaiting and stopping processes on loopback, for benchmarks and tests."""

import os
import re
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

Command = Sequence[str | Path]

QUIET: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
_SECONDS_TO_STOP = 20
_CPU_FIELDS = slice(11, 13)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        _host, port = probe.getsockname()
        return int(port)


def eventually(check: Callable[[], object], seconds: float = 120, pause: float = 0.2) -> None:
    """Wait until the check returns something true."""
    deadline = time.monotonic() + seconds
    while not check():
        if time.monotonic() > deadline:
            raise TimeoutError("It did not happen in time.")
        time.sleep(pause)


def extract(pattern: str, text: str) -> str:
    """The first group of the pattern's first match in a page, a log or a file."""
    match = re.search(pattern, text)
    if match is None:
        raise LookupError(f"Nothing matches {pattern}")
    return match[1]


def children_of(pid: int) -> list[int]:
    children: list[int] = []
    with suppress(OSError):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            children.extend(int(child) for child in listing.read_text().split())
    return children


def with_descendants(pid: int) -> list[int]:
    pids = [pid]
    for child in children_of(pid):
        pids += with_descendants(child)
    return pids


def cpu_seconds(pids: Sequence[int]) -> float:
    """What these running processes have used so far."""
    ticks = 0
    for pid in pids:
        after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2]
        user_ticks, system_ticks = after_name.split()[_CPU_FIELDS]
        ticks += int(user_ticks) + int(system_ticks)
    return ticks / os.sysconf("SC_CLK_TCK")


@contextmanager
def running(command: Command, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            process.kill()
