import os
import signal
import sys
import threading
from typing import Any

from django.db import close_old_connections

from pse_reporting.operations.command import PseCommand
from pse_reporting.operations.tasks import sweep


class Command(PseCommand):
    help = "The embedded worker, which `pse serve` starts. It sweeps every second until its input closes."

    def handle(self, **options: Any) -> None:
        signal.signal(signal.SIGINT, lambda *_: sys.exit(0))
        reading = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
        reading.start()
        while reading.is_alive():
            close_old_connections()
            sweep()
            reading.join(timeout=1)
