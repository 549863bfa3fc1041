"""Counts that expire, in memory that a process shares with all those that are forked from it.

Nothing reaches a disk or a network, so counting leaves no record of a visit and needs no other service.
"""

import ctypes
import mmap
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.crypto import salted_hmac

_SLOTS = 2**17
_SLOTS_A_SUBJECT = 8  # A subject's count is in one of this many neighbouring slots.
_KEY_BYTES = 8


class _Slot(ctypes.Structure):
    _fields_ = (("key", ctypes.c_uint64), ("ends_at", ctypes.c_double), ("count", ctypes.c_int64))


class SharedCounts:
    """A table of a fixed size. When it is crowded, a new count takes the place of the smallest near it."""

    def __init__(self, slots: int = _SLOTS) -> None:
        table = _Slot * slots
        self._slots = table.from_buffer(mmap.mmap(-1, ctypes.sizeof(table)))
        self._thread_lock = threading.Lock()
        # It stays empty. Unlike a semaphore, a lock on a file is let go when its holder is killed.
        self._lock_file = tempfile.TemporaryFile()  # noqa: SIM115

    def add(self, subject: str, amount: int, seconds: float) -> int:
        """Return the subject's new count. One that starts from nothing is forgotten after so many seconds."""
        key = _key_of(subject)
        with self._locked():
            slot = self._slot_for(key)
            if slot.key != key or not _count_in(slot):
                slot.key = key
                slot.count = 0
                slot.ends_at = time.monotonic() + seconds
            slot.count = max(slot.count + amount, 0)
            return int(slot.count)

    def forget(self, subject: str) -> None:
        key = _key_of(subject)
        with self._locked():
            slot = self._slot_for(key)
            if slot.key == key:
                slot.count = 0

    def clear(self) -> None:
        with self._locked():
            ctypes.memset(self._slots, 0, ctypes.sizeof(self._slots))

    def _slot_for(self, key: int) -> _Slot:
        """The slot that has the key, or else the one with the least to lose."""
        size = len(self._slots)
        nearby: list[_Slot] = [self._slots[(key + step) % size] for step in range(_SLOTS_A_SUBJECT)]
        for slot in nearby:
            if slot.key == key:
                return slot
        return min(nearby, key=_count_in)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._thread_lock:
            if not hasattr(os, "lockf"):  # Windows, where nothing is forked
                yield
                return
            os.lockf(self._lock_file.fileno(), os.F_LOCK, 0)
            try:
                yield
            finally:
                os.lockf(self._lock_file.fileno(), os.F_ULOCK, 0)


def _count_in(slot: _Slot) -> int:
    return int(slot.count) if time.monotonic() < slot.ends_at else 0


def _key_of(subject: str) -> int:
    """The subject itself, which may hold an address, is not kept."""
    return int.from_bytes(salted_hmac("shared count", subject, algorithm="sha256").digest()[:_KEY_BYTES])


# The server loads this before it forks, so all its processes have the same.
counts = SharedCounts()
