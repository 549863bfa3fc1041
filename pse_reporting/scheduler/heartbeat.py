"""Showing that a worker is alive."""

import time

from pse_reporting.jobs.leases import done
from pse_reporting.jobs.models import Job

_HEARTBEAT = "heartbeat"
_SECONDS_A_BEAT = 30


def beat() -> None:
    """The time is rounded, so that it does not date whatever woke the worker."""
    now = int(time.time()) // _SECONDS_A_BEAT * _SECONDS_A_BEAT
    if done(_HEARTBEAT) != now:
        Job.objects.update_or_create(name=_HEARTBEAT, defaults={"done": now})


def seconds_since_heartbeat() -> float | None:
    """None if no worker has ever run."""
    heartbeat = done(_HEARTBEAT)
    return time.time() - heartbeat if heartbeat else None
