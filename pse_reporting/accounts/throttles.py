"""Rate limits, counted in the memory that a server's processes share, and stored nowhere."""

from dataclasses import dataclass

from django.conf import settings

from pse_reporting import limits
from pse_reporting.accounts.models import User
from pse_reporting.shared_counts import counts

_HOUR = 3600
_CHARACTERS_A_HINT = 1000


class ThrottledError(Exception):
    """A limit has been reached. The message is for the person who reached it."""


@dataclass(frozen=True)
class Throttle:
    """The subject may spend up to `limit` in each window of so many seconds."""

    subject: str
    limit: int
    seconds: int

    def spend(self, refusal: str, amount: int = 1) -> None:
        if counts.add(self.subject, amount, self.seconds) > self.limit:
            raise ThrottledError(refusal)

    def refund(self) -> None:
        counts.add(self.subject, -1, self.seconds)


def spend_filing(user: User | None, address: str) -> None:
    """Signed-in staff have an allowance each, so a flood from their address does not stop them."""
    subject = f"user {user.pk}" if user else f"address {address}"
    throttle = Throttle(f"filing {subject}", settings.FILINGS_AN_HOUR, _HOUR)
    throttle.spend("Too many reports have come from here in the last hour. Send this one a little later.")


def spend_receipt_try(address: str) -> None:
    throttle = Throttle(f"receipt {address}", limits.RECEIPT_TRIES_AN_HOUR, _HOUR)
    throttle.spend("Too many tries have come from here in the last hour. Try again a little later.")


def spend_hint(address: str, text: str) -> None:
    """A long text is more work, so it counts as several."""
    throttle = Throttle(f"hint {address}", limits.HINTS_AN_HOUR, _HOUR)
    amount = 1 + len(text) // _CHARACTERS_A_HINT
    throttle.spend("Too many suggestions have been asked for from here in the last hour.", amount)


def sign_in_throttles(username: str, address: str) -> list[Throttle]:
    """None of them goes by the address alone, since a whole hospital can share one."""
    name = User.normalize_username(username)
    seconds = limits.SIGN_IN_WINDOW_SECONDS
    return [
        Throttle(f"sign-in from {address} as {name}", limits.SIGN_IN_FAILURES_AT_ONE_ADDRESS, seconds),
        Throttle(f"sign-in as {name}", limits.SIGN_IN_FAILURES_ANYWHERE, seconds),
    ]
