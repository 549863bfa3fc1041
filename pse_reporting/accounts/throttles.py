"""Rate limits, counted in each web process's memory and stored nowhere."""

from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.utils.crypto import salted_hmac

from pse_reporting import limits
from pse_reporting.accounts.models import User


class ThrottledError(Exception):
    pass


@dataclass(frozen=True)
class Throttle:
    subject: str
    limit: int
    seconds: int

    @property
    def _key(self) -> str:
        return salted_hmac("throttle", self.subject).hexdigest()

    def spend(self, refusal: str, amount: int = 1) -> None:
        cache.add(self._key, 0, self.seconds)
        if self._add(amount) > self.limit:
            raise ThrottledError(refusal)

    def refund(self) -> None:
        self._add(-1)

    def _add(self, amount: int) -> int:
        try:
            return cache.incr(self._key, amount)
        except ValueError:  # the window has just ended
            return 0


def spend_filing(user: User | None, address: str) -> None:
    """Signed-in staff have an allowance each, so a flood from their address does not stop them."""
    subject = f"user {user.pk}" if user else f"address {address}"
    Throttle(f"filing {subject}", settings.FILINGS_AN_HOUR, 3600).spend(
        "Too many reports have come from here in the last hour. Send this one a little later."
    )


def spend_receipt_try(address: str) -> None:
    Throttle(f"receipt {address}", limits.RECEIPT_TRIES_AN_HOUR, 3600).spend(
        "Too many tries have come from here in the last hour. Try again a little later."
    )


def spend_hint(address: str, text: str) -> None:
    Throttle(f"hint {address}", limits.HINTS_AN_HOUR, 3600).spend(
        "Too many suggestions have been asked for from here in the last hour.", 1 + len(text) // 1000
    )


def sign_in_throttles(username: str, address: str) -> list[Throttle]:
    """Never by address alone: a whole hospital can share one."""
    name, window = User.normalize_username(username), limits.SIGN_IN_WINDOW_SECONDS
    return [
        Throttle(f"sign-in from {address} as {name}", limits.SIGN_IN_FAILURES_AT_ONE_ADDRESS, window),
        Throttle(f"sign-in as {name}", limits.SIGN_IN_FAILURES_ANYWHERE, window),
    ]
