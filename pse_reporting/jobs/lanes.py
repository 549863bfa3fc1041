"""The three kinds of background work, and the Celery task and queue of each. This needs no Django."""

from enum import StrEnum

URGENT_QUEUE = "urgent"
BULK_QUEUE = "bulk"


class Lane(StrEnum):
    """No lane waits for another."""

    ALERTS = "alerts"  # Serious harm, and its mail.
    ROUTINE = "routine"  # Someone is waiting for it, and it seldom takes long.
    BULK = "bulk"  # Imports, reading, training and the nightly analyses.

    @property
    def task(self) -> str:
        return f"pse.{self.value}"

    @property
    def queue(self) -> str:
        return BULK_QUEUE if self == Lane.BULK else URGENT_QUEUE
