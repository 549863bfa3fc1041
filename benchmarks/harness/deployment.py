"""A whole deployment on loopback, in which whatever dies is started again, as by Compose or systemd."""

import os
import secrets
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import yaml

from benchmarks.harness.installation import Installation
from benchmarks.harness.postgres import await_postgres, database_url, new_cluster
from benchmarks.harness.processes import QUIET, Command, eventually, free_port, with_descendants
from benchmarks.harness.server import SECONDS_TO_START, Server

_SECONDS_BETWEEN_CHECKS = 0.5
_COMPOSE_FILE = Path(__file__).parents[2] / "docker-compose.yml"
_PROGRAMS = Path(sys.executable).parent


class Service:
    """A process that is started again whenever it dies, until it is stopped."""

    def __init__(self, command: Command, **options: Any) -> None:
        self._command = command
        self._options = options
        self.process = self._start()
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._restart_when_dead, daemon=True)
        self._watcher.start()

    def _start(self) -> subprocess.Popen[bytes]:
        # It gets no session of its own, because Linux gives each session an equal share, whatever its `nice`.
        return subprocess.Popen(self._command, process_group=0, **self._options)

    def _restart_when_dead(self) -> None:
        while not self._stopping.wait(_SECONDS_BETWEEN_CHECKS):
            if self.process.poll() is not None:
                self.process = self._start()

    def pids(self) -> list[int]:
        return with_descendants(self.process.pid)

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
    """Embedded, or else PostgreSQL, Redis, and Compose's beat and workers, each with its own data folder."""

    def __init__(self, stack: ExitStack, folder: Path, is_hospital: bool, **settings: str) -> None:
        self.services: dict[str, Service] = {}
        self.socket_folder = ""
        self._stack = stack
        self._port = free_port()

        machine_names = ["web"]
        settings["PSE_FILINGS_AN_HOUR"] = "1000000"
        if is_hospital:
            machine_names += ["worker", "urgent-worker", "beat"]
            settings["DATABASE_URL"] = self._start_postgres()
            settings["REDIS_URL"] = self._start_redis()
            settings["PSE_SECRET_KEY"] = secrets.token_hex(32)

        folder.mkdir(exist_ok=True)
        self.machines = {name: Installation(folder / name, _PROGRAMS, **settings) for name in machine_names}
        self.web = self.machines["web"]
        self.server = Server(f"http://127.0.0.1:{self._port}", folder / "server.log")

    def _supervise(self, name: str, command: Command, **options: Any) -> None:
        service = Service(command, **options)
        self.services[name] = service
        self._stack.callback(service.stop)

    def _start_postgres(self) -> str:
        """Returns its address."""
        cluster = self._stack.enter_context(new_cluster())
        self.socket_folder = cluster.socket_folder
        self._supervise("postgres", cluster.command, **cluster.options)
        await_postgres(self.socket_folder)
        return database_url(self.socket_folder)

    def _start_redis(self) -> str:
        """Returns its address."""
        port = str(free_port())
        command = ["redis-server", "--save", "", "--bind", "127.0.0.1", "--port", port]
        self._supervise("redis", command, **QUIET)
        return f"redis://127.0.0.1:{port}/0"

    def start_web(self, **settings: str) -> None:
        """Start the web server, or start it afresh, with these settings on top of the deployment's."""
        if "web" in self.services:
            self.services["web"].stop()
        log = self._stack.enter_context(self.server.log.open("a"))
        command = ["pse", "serve", "--port", str(self._port)]
        environment = self.web.env | settings
        self._supervise("web", command, stdout=log, stderr=log, env=environment, cwd=self.web.folder)
        eventually(self.server.is_ready, SECONDS_TO_START)

    def start_workers(self) -> None:
        log = self._stack.enter_context(self.server.log.open("a"))
        for name, machine in self.machines.items():
            if name != "web":
                self._supervise(name, _command_in_compose(name), stdout=log, stderr=log, **machine.options)


def _command_in_compose(service: str) -> Command:
    services = yaml.safe_load(_COMPOSE_FILE.read_text())["services"]
    return shlex.split(services[service]["command"])


@contextmanager
def deployed(folder: Path, is_hospital: bool, **settings: str) -> Iterator[Deployment]:
    with ExitStack() as stack:
        yield Deployment(stack, folder, is_hospital, **settings)
