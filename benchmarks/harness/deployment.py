"""A whole deployment on loopback. Whatever dies is started again, as Compose or systemd would."""

import os
import secrets
import signal
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.harness.installation import Installation
from benchmarks.harness.postgres import await_postgres, new_cluster
from benchmarks.harness.processes import QUIET, eventually, free_port
from benchmarks.harness.server import Server


class Service:
    def __init__(self, command: Sequence[str | Path], **options: Any) -> None:
        # Not a session of its own: Linux would give each an equal share, whatever its `nice`.
        self._start = partial(subprocess.Popen, command, process_group=0, **options)
        self.process, self._stopping = self._start(), threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def _watch(self) -> None:
        while not self._stopping.wait(0.5):
            if self.process.poll() is not None:
                self.process = self._start()

    def pids(self) -> list[int]:
        """Its own first, then its children's."""
        found = [self.process.pid]
        with suppress(OSError):
            for path in Path(f"/proc/{found[0]}/task").glob("*/children"):
                found += map(int, path.read_text().split())
        return found

    def kill(self) -> None:
        for pid in self.pids():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def stop(self) -> None:
        self._stopping.set()
        self._watcher.join()
        self.kill()
        self.process.wait()


class Deployment:
    """Embedded, or else PostgreSQL, Redis, beat and two workers, each with a data folder of its own."""

    def __init__(self, stack: ExitStack, folder: Path, is_hospital: bool, **settings: str) -> None:
        self.services: dict[str, Service] = {}
        self._stack, self._port, self.socket_folder = stack, free_port(), ""
        if is_hospital:
            self.socket_folder, command, options = stack.enter_context(new_cluster())
            self._run("postgres", command, **options)
            redis_port = str(free_port())
            self._run(
                "redis", ["redis-server", "--save", "", "--bind", "127.0.0.1", "--port", redis_port], **QUIET
            )
            await_postgres(self.socket_folder)
            settings |= {
                "DATABASE_URL": f"postgres://pse@/pse?host={self.socket_folder}",
                "REDIS_URL": f"redis://127.0.0.1:{redis_port}/0",
                "PSE_SECRET_KEY": secrets.token_hex(32),
            }
        folder.mkdir(exist_ok=True)
        self.machines = {
            name: Installation(folder / name, PSE_FILINGS_AN_HOUR="1000000", **settings)  # type: ignore[arg-type]
            for name in (("web", "worker-1", "worker-2", "beat") if is_hospital else ("web",))
        }
        self.web = self.machines["web"]
        self.server = Server(f"http://127.0.0.1:{self._port}", folder / "server.log")

    def _run(self, name: str, command: Sequence[str | Path], **options: Any) -> None:
        self.services[name] = Service(command, **options)
        self._stack.callback(self.services[name].stop)

    def start_web(self, **settings: str) -> None:
        if "web" in self.services:
            self.services["web"].stop()
        log, options = (
            self._stack.enter_context(self.server.log.open("a")),
            {**self.web.options, "env": self.web.env | settings},
        )
        self._run("web", ["pse", "serve", "--port", str(self._port)], stdout=log, stderr=log, **options)
        eventually(self.server.answers, 300)

    def start_workers(self) -> None:
        log = self._stack.enter_context(self.server.log.open("a"))
        for name, machine in self.machines.items():
            if name != "web":
                role = ["beat"] if name == "beat" else ["worker", "--concurrency", "1", "--hostname", name]
                self._run(
                    name, ["celery", "-A", "pse_reporting", *role], stdout=log, stderr=log, **machine.options
                )


@contextmanager
def deployed(folder: Path, is_hospital: bool, **settings: str) -> Iterator[Deployment]:
    with ExitStack() as stack:
        yield Deployment(stack, folder, is_hospital, **settings)
