"""Photos and PDFs are written afresh, so that nothing in one says who made it, where or when."""

import subprocess
import sys
import threading
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.files import File

from pse_reporting import limits
from pse_reporting.events.attachments import redrawing

_turns = threading.BoundedSemaphore(limits.CONVERSIONS_AT_ONCE)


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
    if not _turns.acquire(timeout=limits.CONVERSION_SECONDS):
        raise BusyError
    try:
        return _convert(data)
    finally:
        _turns.release()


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
