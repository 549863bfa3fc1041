"""A command makes the readings that the worker owes, so that no server is needed."""

from pse_reporting.exchange.imports.progress import TellProgress, progress_of_reading
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.operations.extra_readers import ExtraReaders


def read_on_every_core(progress: TellProgress, *, expected: int = 0) -> None:
    """`expected` is the size of the backlog, where that is known beforehand."""
    total = expected
    with ExtraReaders() as extra_readers:

        def note(unread: int) -> None:
            nonlocal total
            total = max(total, unread)
            extra_readers.start_if_worth_it(unread)
            progress(progress_of_reading(unread=unread, total=total))

        finish_readings(note)
