"""The metrics of all of one server's processes. They meet in a folder that goes when the server stops."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector, values
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_IN_MEMORY = "/dev/shm"
_PROCESS_SUFFIX = ".process"

_request_seconds = Histogram("pse_request_seconds", "Time to answer", ["route", "status"], registry=None)


def share_metrics() -> None:
    """Call this before the processes are forked."""
    # On a disk the files would keep the time of a visit, and a full disk would kill whoever wrote to them.
    folder = tempfile.mkdtemp(
        prefix="pse-metrics-", dir=_IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None
    )
    atexit.register(_remove, folder, owner=os.getpid())
    os.environ[_FOLDER_VARIABLE] = folder
    values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]


def _remove(folder: str, *, owner: int) -> None:
    if os.getpid() == owner:  # A forked process runs this too.
        shutil.rmtree(folder, ignore_errors=True)


def note_this_process() -> None:
    with suppress(OSError):
        Path(os.environ[_FOLDER_VARIABLE], f"{os.getpid()}{_PROCESS_SUFFIX}").touch()


def count_request(route: str, status: int, seconds: float) -> None:
    with suppress(OSError):  # Counting must not fail a request that has been dealt with.
        _request_seconds.labels(route, status).observe(seconds)


def server_metrics() -> CollectorRegistry:
    """What has been counted since the server started, and what each of its processes uses."""
    registry = CollectorRegistry()
    folder = os.environ.get(_FOLDER_VARIABLE)
    if folder:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        pids = [path.stem for path in Path(folder).glob(f"*{_PROCESS_SUFFIX}")]
    else:
        registry.register(_request_seconds)
        pids = [str(os.getpid())]
    registry.register(_Processes(pids))
    return registry


class _Processes(Collector):
    """The usual figures of a process, for each of these that still runs."""

    def __init__(self, pids: list[str]) -> None:
        self._pids = pids

    def collect(self) -> Iterator[Metric]:
        merged: dict[str, Metric] = {}
        for pid in self._pids:
            for metric in _figures_of(pid):
                family = merged.setdefault(
                    metric.name, Metric(metric.name, metric.documentation, metric.type)
                )
                for sample in metric.samples:
                    family.add_sample(sample.name, {"pid": pid}, sample.value)
        yield from merged.values()


def _figures_of(pid: str) -> list[Metric]:
    return list(ProcessCollector(pid=lambda: pid, registry=None).collect())
