"""More processes for a command that has a long backlog to read. They claim its chunks, as workers do."""

import multiprocessing
import signal
from contextlib import suppress
from multiprocessing.process import BaseProcess

import django
from django.db import DatabaseError

from pse_reporting.operations.cores import usable_cores

_BACKLOG_WORTH_A_PROCESS = 5_000  # Starting one costs about as much as reading 2,000 reports.
_MOST_READERS = 4  # Each loads the models for itself.


class ExtraReaders:
    """One for each spare core. Use it in a `with`."""

    def __init__(self) -> None:
        self._processes: list[BaseProcess] = []

    def __enter__(self) -> "ExtraReaders":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        for process in self._processes:
            if error:
                process.terminate()
            process.join()

    def start_if_worth_it(self, unread: int) -> None:
        spare_cores = min(usable_cores(), _MOST_READERS) - 1
        while len(self._processes) < min(spare_cores, unread // _BACKLOG_WORTH_A_PROCESS):
            # A fork would copy the locks that this process's threads hold.
            process = multiprocessing.get_context("spawn").Process(target=_read)
            process.start()
            self._processes.append(process)


def _read() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command stops it.
    django.setup()
    from pse_reporting.matching.text.event_readings import finish_readings  # It needs Django to be set up.

    with suppress(DatabaseError):  # The command meets the same fault, and reports it.
        finish_readings()
