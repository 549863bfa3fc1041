"""`pse work` is the embedded worker."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from pse_reporting.celery import make_way_for_pages
from pse_reporting.operations.command import PseCommand
from pse_reporting.scheduler.tasks import QUICK, SLOW, sweep_as_worker


class Command(PseCommand):
    help = "The embedded worker, which `pse serve` starts. It sweeps every second until its input closes."

    def handle(self, **options: Any) -> None:
        signal.signal(signal.SIGINT, lambda *_: os._exit(0))
        input_watcher = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
        input_watcher.start()
        make_way_for_pages()
        for jobs in (QUICK, SLOW):
            threading.Thread(target=_keep_sweeping, args=(jobs,), daemon=True).start()
        input_watcher.join()
        os._exit(0)  # a job can stop anywhere, but Python cannot be torn down under one


def _keep_sweeping(jobs: Sequence[Callable[[], object]]) -> None:
    while True:
        sweep_as_worker(jobs)
        time.sleep(1)
