"""How many cores this process may run on."""

import os


def usable_cores() -> int:
    """A container can be confined to some of its machine's cores."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
