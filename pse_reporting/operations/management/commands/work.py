"""`pse work` is the embedded worker."""

import os
import signal
from importlib import import_module
from typing import Any

from pse_reporting.operations.command import PseCommand
from pse_reporting.operations.working import work


class Command(PseCommand):
    help = "The embedded worker, which `pse serve` starts. It works until its input closes."

    def handle(self, **options: Any) -> None:
        signal.signal(signal.SIGINT, lambda *_: os._exit(0))
        import_module("pse_reporting.scheduler.embedded")  # Before the fork, so that it is loaded only once.
        work()
