"""Starting the web server, with the embedded worker beside it when there is no broker."""

import gc
import signal
import sys
from collections.abc import Callable

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections

from pse_reporting.operations.cores import usable_cores
from pse_reporting.operations.serving.answering import Answerer
from pse_reporting.operations.serving.embedded_worker import EmbeddedWorker
from pse_reporting.operations.serving.metrics import share_metrics
from pse_reporting.operations.serving.ports import Port
from pse_reporting.operations.serving.upkeep import warm_up

# Each holds up to nine connections, and PostgreSQL allows a hundred unless it is told otherwise.
_MOST_PROCESSES_BY_DEFAULT = 8
# Windows has no fork, and the system libraries of macOS do not survive one.
_CAN_FORK = sys.platform not in ("win32", "darwin")


def serve(host: str, port_number: int, announce: Callable[[str], None]) -> None:
    """Serve until the process is stopped. `announce` is given the address, once it is listening."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    port = Port(host, port_number)
    share_metrics()
    answerer = Answerer(get_wsgi_application())
    warm_up()
    port.listen()
    announce(port.address)

    connections.close_all()  # Forked processes must not share them.
    gc.freeze()  # What is loaded by now is never freed, and looking through it would copy it to each process.
    worker = EmbeddedWorker()
    processes = _process_count()
    if processes == 1:
        for _ in answerer.turns(port.sockets):
            worker.keep_running()
        return

    from pse_reporting.operations.serving.forking import serve_in_processes  # It cannot be loaded on Windows.

    serve_in_processes(processes, port.sockets, answerer, worker)


def _process_count() -> int:
    if not _CAN_FORK:
        return 1
    return settings.WEB_PROCESSES or min(usable_cores(), _MOST_PROCESSES_BY_DEFAULT)
