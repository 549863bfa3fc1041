"""Remembering which forms have been dealt with, so that none is dealt with twice.

Each step is a short transaction of its own, so nothing is locked while a form is being dealt with.
"""

import os
import time
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.db import transaction
from django.utils.crypto import salted_hmac

from pse_reporting.jobs import counters
from pse_reporting.jobs.models import SentForm
from pse_reporting.jobs.weeks import this_week

SECONDS_TO_WAIT = 25  # A page's script gives up after 30.
_SENT_FORMS = "sent forms"
_SECONDS_BETWEEN_TRIES = 0.1
_WEEKS_KEPT = 2
_UUID_BYTES = 16
_NONCE_BYTES = 12
_PADDED_BYTES = 1024  # An outcome's length must not tell which form it was.


class UnfinishedError(Exception):
    """The first sending is very slow or was cut off, so nobody knows whether it was saved."""


@dataclass(frozen=True)
class Sending:
    """One press of a button. Neither of these texts is stored, and `form` cannot be guessed."""

    form: str
    answers: str

    @property
    def form_key(self) -> UUID:
        return UUID(bytes=_derive("form", self.form)[:_UUID_BYTES])

    @property
    def key(self) -> UUID:
        return UUID(bytes=_derive("answers", self.form + self.answers)[:_UUID_BYTES])

    @property
    def cipher(self) -> AESGCM:
        return AESGCM(_derive("outcome", self.form + self.answers))


def claim(sending: Sending) -> str | None:
    """The outcome of the same sending, once it has one. With none, this one must be dealt with."""
    gives_up_at = time.monotonic() + SECONDS_TO_WAIT
    while time.monotonic() < gives_up_at:
        row = SentForm.objects.filter(key=sending.key).first()
        if row is None and _add_if_first(sending):
            return None
        if row is not None and row.outcome is not None:
            return _decrypt(sending, bytes(row.outcome))
        time.sleep(_SECONDS_BETWEEN_TRIES)
    release(sending)
    raise UnfinishedError


@transaction.atomic
def _add_if_first(sending: Sending) -> bool:
    # Under a lock, because PostgreSQL would log a clashing INSERT with its time, and so date a reporter.
    counters.lock(_SENT_FORMS)
    _, is_first = SentForm.objects.get_or_create(
        key=sending.key, defaults={"form": sending.form_key, "week": this_week()}
    )
    return is_first


@transaction.atomic
def finish(sending: Sending, outcome: str) -> None:
    counters.lock(_SENT_FORMS)
    # Going back to earlier answers, as in freeze, resume, freeze, is a new request and no repeat.
    SentForm.objects.filter(form=sending.form_key, outcome__isnull=False).delete()
    SentForm.objects.update_or_create(
        key=sending.key,
        defaults={"form": sending.form_key, "week": this_week(), "outcome": _encrypt(sending, outcome)},
    )


def release(sending: Sending) -> None:
    """Nothing was done, so the next try counts as the first."""
    SentForm.objects.filter(key=sending.key, outcome__isnull=True).delete()


def forget_old_forms() -> None:
    old = SentForm.objects.filter(week__lte=this_week() - timedelta(weeks=_WEEKS_KEPT))
    if old.exists():  # Deleting nothing would still take SQLite's write lock.
        old.delete()


def _derive(purpose: str, text: str) -> bytes:
    return salted_hmac(f"sent form {purpose}", text, algorithm="sha256").digest()


def _encrypt(sending: Sending, outcome: str) -> bytes:
    plain = outcome.encode()
    padding = b" " * (-len(plain) % _PADDED_BYTES)
    nonce = os.urandom(_NONCE_BYTES)
    return nonce + sending.cipher.encrypt(nonce, plain + padding, None)


def _decrypt(sending: Sending, stored: bytes) -> str:
    nonce = stored[:_NONCE_BYTES]
    padded = sending.cipher.decrypt(nonce, stored[_NONCE_BYTES:], None)
    return padded.decode().rstrip()
