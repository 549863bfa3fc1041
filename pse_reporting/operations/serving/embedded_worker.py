"""Keeping `pse work` running beside the web server, where there is no broker."""

import subprocess
import sys
import time

from django.conf import settings

_LEAST_SECONDS_BETWEEN_STARTS = 2


class EmbeddedWorker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._next_start_at = 0.0

    def keep_running(self) -> None:
        """Start it if it is needed and is not running. Call this often."""
        if settings.REDIS_URL or time.monotonic() < self._next_start_at:
            return
        self._next_start_at = time.monotonic() + _LEAST_SECONDS_BETWEEN_STARTS
        if self._process is None or self._process.poll() is not None:
            # The worker stops when its input closes, so it cannot outlive the server.
            command = [sys.executable, "-m", "pse_reporting", "work"]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE)
