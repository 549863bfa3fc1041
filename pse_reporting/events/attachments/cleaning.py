"""Photos and PDFs are written afresh, so that nothing in one says who made it, where or when."""

import subprocess
import sys
import time
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.files import File

from pse_reporting import limits
from pse_reporting.events.attachments import redrawing
from pse_reporting.shared_counts import counts

_SECONDS_BETWEEN_TRIES = 0.05
# A turn ends by itself after this, in case its process was killed.
_MOST_SECONDS_A_TURN = 2 * limits.CONVERSION_SECONDS


def _not_attached(reason: str) -> str:
    return f"{reason}, so it was not attached. The report is safe."


TOO_LARGE = _not_attached(f"The file is over {limits.ATTACHMENT_BYTES // 10**6} MB")


@dataclass(frozen=True)
class CleanFile:
    content_type: str
    data: bytes


class UnusableFileError(Exception):
    """Its message says what is wrong with the file."""


class BusyError(Exception):
    """Other files are taking every turn."""


def clean_file(upload: File[bytes]) -> CleanFile:
    """Convert an upload, or raise ValidationError. This can take seconds: call it outside any transaction."""
    if upload.size > limits.ATTACHMENT_BYTES:
        raise ValidationError(TOO_LARGE)
    try:
        return redraw(upload.read())
    except BusyError:
        raise ValidationError(
            "The server is busy with other files. The report is safe: send this one again."
        ) from None
    except UnusableFileError as reason:
        raise ValidationError(_not_attached(str(reason))) from None


def redraw(data: bytes) -> CleanFile:
    turn = _await_a_turn()
    try:
        return _convert(data)
    finally:
        counts.forget(turn)


def _await_a_turn() -> str:
    """All of a server's processes share the turns. Returns the name of the one taken."""
    gives_up_at = time.monotonic() + limits.CONVERSION_SECONDS
    while True:
        for number in range(limits.CONVERSIONS_AT_ONCE):
            turn = f"conversion {number}"
            if counts.add(turn, 1, _MOST_SECONDS_A_TURN) == 1:
                return turn
        if time.monotonic() > gives_up_at:
            raise BusyError
        time.sleep(_SECONDS_BETWEEN_TRIES)


def _convert(data: bytes) -> CleanFile:
    """In a process of its own: PDFium is not thread-safe, and a thread's time and memory have no bound."""
    try:
        finished = subprocess.run(
            [sys.executable, "-m", redrawing.__name__],
            input=data,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # a decoder's complaints can quote the file
            timeout=limits.CONVERSION_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise UnusableFileError("The file took too long to read") from None
    except OSError:  # There is no room for another process.
        raise BusyError from None
    if finished.returncode == redrawing.REFUSED:
        raise UnusableFileError(finished.stdout.decode())
    if finished.returncode:
        raise UnusableFileError("That is not a readable photo or PDF")
    content_type, _, clean = finished.stdout.partition(b"\n")
    return CleanFile(content_type.decode(), clean)
