"""Taking the port that the server listens on."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import CommandError
from waitress.adjustments import Adjustments

_EVERY_INTERFACE = ("0.0.0.0", "::")


class Port:
    """A socket for each of the host's addresses. Connections are refused until `listen`."""

    def __init__(self, host: str, number: int) -> None:
        self._host = host
        self.number = number
        with self._explaining_failure():
            resolved: list[Any] = Adjustments(host=host, port=number).listen
            self.sockets = [_bound_socket(family, address) for family, _kind, _protocol, address in resolved]
        self.number = self.sockets[0].getsockname()[1]  # The system chooses one in place of 0.

    def listen(self) -> None:
        with self._explaining_failure():
            for bound in self.sockets:
                bound.listen(Adjustments.backlog)

    @property
    def address(self) -> str:
        host = "127.0.0.1" if self._host in _EVERY_INTERFACE else self._host
        is_ipv6 = ":" in host
        return f"http://[{host}]:{self.number}" if is_ipv6 else f"http://{host}:{self.number}"

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {self._host}:{self.number} ({error}). Choose another with --port."
            ) from None


def _bound_socket(family: socket.AddressFamily, address: Any) -> socket.socket:
    bound = socket.socket(family)
    if os.name == "posix":  # On Windows this would take a port that is in use.
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if family == socket.AF_INET6:
        bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
    bound.bind(address)
    return bound
