"""The metrics of all of one server's processes. They meet in a folder, which a new start empties."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector, values
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_PROCESS_SUFFIX = ".process"

_request_seconds = Histogram("pse_request_seconds", "Time to answer", ["route", "status"], registry=None)


def share_metrics(folder: Path) -> None:
    """Call this before the processes are forked."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    os.environ[_FOLDER_VARIABLE] = str(folder)
    values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]


def note_this_process() -> None:
    with suppress(OSError):
        Path(os.environ[_FOLDER_VARIABLE], f"{os.getpid()}{_PROCESS_SUFFIX}").touch()


def count_request(route: str, status: int, seconds: float) -> None:
    with suppress(OSError):  # A full disk must not fail a request that has been dealt with.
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
