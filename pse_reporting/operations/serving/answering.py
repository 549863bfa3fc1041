"""One web process. Waitress gives a request a thread once all of it is in, so slow clients hold none."""

import sys
import threading
from collections.abc import Iterator
from socket import socket
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management.base import CommandError
from waitress import wasyncore
from waitress.server import create_server

from pse_reporting import limits
from pse_reporting.operations.serving.metrics import note_this_process
from pse_reporting.operations.serving.upkeep import keep_up

_LOOPBACK = ("127.", "::1", "[::1]", "localhost")
_ANY_PEER = "*"
_THREADS = 8
_MOST_CONNECTIONS = 500
_MOST_SECONDS_A_TURN = 0.5
_MOST_BYTES_UNSENT = 2**32  # They wait in a temporary file, so that a paused download holds no thread.
# A thread that holds a lock in the database waits this long for the interpreter after each statement.
_SECONDS_A_THREAD_RUNS = 0.001


class Answerer:
    """It is made once, so that a wrong setting is refused at the start, and then runs in each process."""

    def __init__(self, application: WSGIHandler) -> None:
        self.application = application
        self._proxy_options = _proxy_options()

    def turns(self, sockets: list[socket]) -> Iterator[None]:
        """Answer requests for as long as the caller iterates. Those in hand are then given time to finish."""
        channels: dict[int, Any] = {}
        server = create_server(
            self.application,
            map=channels,
            sockets=sockets,
            threads=_THREADS,
            connection_limit=_MOST_CONNECTIONS,
            max_request_body_size=limits.UPLOAD_BYTES,
            outbuf_high_watermark=_MOST_BYTES_UNSENT,
            ident="",
            **self._proxy_options,
        )
        sys.setswitchinterval(_SECONDS_A_THREAD_RUNS)
        note_this_process()
        threading.Thread(target=keep_up, daemon=True).start()
        try:
            while True:
                wasyncore.poll(_MOST_SECONDS_A_TURN, channels)
                yield
        except KeyboardInterrupt:
            return
        finally:
            server.task_dispatcher.shutdown()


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
