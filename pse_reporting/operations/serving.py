"""The web server, with the embedded worker beside it when there is no broker."""

import logging
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from waitress.server import create_server

from pse_reporting import limits
from pse_reporting.audit.chain import seal
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.text.cases import case_of_text

logger = logging.getLogger(__name__)

_LOOPBACK = ("127.", "::1", "[::1]", "localhost")
_EVERY_INTERFACE = ("0.0.0.0", "::")
_ANY_PEER = "*"
_THREADS = 8
_MOST_CONNECTIONS = 500
_SECONDS_BETWEEN_CATCH_UPS = 10
_SECONDS_BEFORE_A_RESTART = 2


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until the process is stopped. `announce` is given the address, once it is listening."""
    try:
        server = create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=_THREADS,
            connection_limit=_MOST_CONNECTIONS,
            max_request_body_size=limits.UPLOAD_BYTES,
            ident="",
            **_proxy_options(),
        )
    except (OSError, ValueError) as error:
        raise CommandError(f"Cannot listen on {host}:{port} ({error}). Choose another with --port.") from None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    threading.Thread(target=_follow_changes, daemon=True).start()
    if not settings.REDIS_URL:
        threading.Thread(target=_keep_worker_running, daemon=True).start()
    chosen_port = getattr(server, "effective_port", port)  # a server on several sockets has none
    announce(f"http://{_host_in_address(host)}:{chosen_port}")
    server.run()


def _host_in_address(host: str) -> str:
    if host in _EVERY_INTERFACE:
        return "127.0.0.1"
    is_ipv6 = ":" in host
    return f"[{host}]" if is_ipv6 else host


def _proxy_options() -> dict[str, Any]:
    if not settings.TLS_PROXY:
        return {}
    return {
        "trusted_proxy": _proxy_as_seen_from_here(),
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }


def _proxy_as_seen_from_here() -> str:
    """A container sees its host under an address of Docker's choosing, and never as loopback."""
    if not settings.PUBLISHED_AT:
        return str(settings.TLS_PROXY)
    if settings.PUBLISHED_AT.startswith(_LOOPBACK):
        return _ANY_PEER  # only the host can reach the port
    if settings.TLS_PROXY.startswith(_LOOPBACK):
        raise CommandError(
            "PSE_TLS_PROXY says that the proxy is on this machine, but PSE_PUBLISH opens the port to others, "
            "so the proxy cannot be told from them. Set PSE_PUBLISH=127.0.0.1:8000."
        )
    return str(settings.TLS_PROXY)


def _follow_changes() -> None:
    """Load the models, compile the search and take in large imports before a request needs them."""
    while True:
        try:
            close_old_connections()
            seal()  # so that the log is sealed even with the worker down, and this machine is a witness
            current_index().cases.search(case_of_text("warm up", {})).top(1)
        except Exception:
            logger.exception("The index could not be brought up to date")
        time.sleep(_SECONDS_BETWEEN_CATCH_UPS)


def _keep_worker_running() -> None:
    while True:
        # The worker stops when its input closes, so it cannot outlive this process.
        worker = subprocess.Popen([sys.executable, "-m", "pse_reporting", "work"], stdin=subprocess.PIPE)
        worker.wait()
        time.sleep(_SECONDS_BEFORE_A_RESTART)
