"""A lock among threads, for a process that may be forked while one of them holds it."""

import os
import threading


def fork_safe_lock() -> threading.Lock:
    """It is free in a forked process, which does not get the thread that would release it."""
    lock = threading.Lock()

    def release_if_held() -> None:
        if lock.locked():
            lock.release()

    if hasattr(os, "register_at_fork"):  # Windows has none
        os.register_at_fork(after_in_child=release_if_held)
    return lock
