"""The memory and the time that downloading the events takes."""

import time
from pathlib import Path

from benchmarks.harness.processes import extract
from benchmarks.hospital.pages import signed_in
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event


def download(event_count: int) -> dict[str, float]:
    """Download about so many of the newest events. It needs a new process, whose peak memory it gives."""
    client = signed_in(User.objects.get(username="officer"))
    days = Event.objects.order_by("-day").values_list("day", flat=True)
    first_day = days[min(event_count, days.count()) - 1]

    start = time.perf_counter()
    response = client.get("/events/export/", {"since": first_day})
    chunks = iter(response)
    size = len(next(chunks)) + len(next(chunks))  # The first is only the byte order mark.
    first_row_seconds = time.perf_counter() - start
    size += sum(len(chunk) for chunk in chunks)
    return {
        "first_row_ms": 1000 * first_row_seconds,
        "seconds": time.perf_counter() - start,
        "file_megabytes": size / 10**6,
        "peak_megabytes": _peak_kibibytes() * 1024 / 10**6,
    }


def _peak_kibibytes() -> int:
    """`getrusage` would count the peak of the process that started this one."""
    return int(extract(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text()))
