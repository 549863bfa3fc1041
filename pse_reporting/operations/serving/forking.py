"""Several web processes. Gunicorn forks them from one that has loaded all, and replaces any that dies."""

import os
import signal
from socket import socket
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger
from gunicorn.workers.base import Worker

from pse_reporting.operations.serving.answering import Answerer
from pse_reporting.operations.serving.embedded_worker import EmbeddedWorker

_SECONDS_TO_STOP = 8  # Docker kills a container after ten.


def serve_in_processes(count: int, sockets: list[socket], answerer: Answerer, worker: EmbeddedWorker) -> None:
    options = {
        "workers": count,
        "bind": [f"fd://{listening.detach()}" for listening in sockets],
        "worker_class": _WebProcess,
        "logger_class": _Logger,
        "timeout": 0,  # Killing a process for one slow request would cut off its others too.
        "graceful_timeout": _SECONDS_TO_STOP,
        "control_socket_disable": True,
    }
    _Supervisor(_Application(answerer, options), worker).run()


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, answerer: Answerer, options: dict[str, Any]) -> None:
        self._answerer = answerer
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Answerer:
        return self._answerer


class _Supervisor(Arbiter):  # type: ignore[misc]
    """It looks after the embedded worker too."""

    # Gunicorn would take a hang-up as the sign to reload, and so outlive its terminal.
    SIGNALS = [signal.SIGINT, signal.SIGQUIT, signal.SIGTERM]

    def __init__(self, application: _Application, embedded_worker: EmbeddedWorker) -> None:
        super().__init__(application)
        self._embedded_worker = embedded_worker

    def manage_workers(self) -> None:
        super().manage_workers()
        self._embedded_worker.keep_running()


class _WebProcess(Worker):  # type: ignore[misc]
    """Gunicorn's own kinds give a slow client a thread, and put no limit on an upload."""

    def run(self) -> None:
        for _ in self.wsgi.turns([listener.sock for listener in self.sockets]):
            is_orphaned = os.getppid() != self.ppid
            if is_orphaned or not self.alive:
                return


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        """Its warnings join the product's own log. It keeps none of visits."""
        self.error_log.propagate = True
