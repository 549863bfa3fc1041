"""The receipts that are open in a browser. Their codes live in a cookie, never in an address or the session.

All tabs share the cookie, so each form says by a mark which receipt it is about.
"""

import time
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.crypto import salted_hmac

from pse_reporting import limits
from pse_reporting.accounts.models import Installation
from pse_reporting.events.queries import Receipt, find_receipt
from pse_reporting.web.shared.shared_computers.visits import visit_of

_COOKIE = "receipt"


def mark_of(code: str) -> str:
    return salted_hmac("receipt form", code, algorithm="sha256").hexdigest()


def idle_seconds() -> int:
    """How long a receipt that is left alone stays open."""
    return min(limits.RECEIPT_SECONDS, 60 * Installation.current().idle_minutes)


class OpenReceipts:
    def __init__(self, request: HttpRequest) -> None:
        # The cookie is signed with the visit, so that a late response cannot bring it back after "Finish".
        self._visit = visit_of(request)
        cookie = request.get_signed_cookie(_COOKIE, "", salt=self._visit)
        # This has the time at which each code closes. The one that was used last comes first.
        self._closes_at: dict[str, float] = {}
        for code, closes_at in parse_qsl(cookie or ""):
            if float(closes_at) > time.time():
                self._closes_at[code] = float(closes_at)

    def all(self) -> list[Receipt]:
        found = [find_receipt(code) for code in self._closes_at]
        return [receipt for receipt in found if receipt]

    def about(self, mark: str | None) -> Receipt | None:
        """The open receipt with this mark. With no mark, the one that was used last."""
        for code in self._closes_at:
            if mark in (None, mark_of(code)):
                return find_receipt(code)
        return None

    def seconds_left(self, receipt: Receipt) -> float:
        return self._closes_at[receipt.code] - time.time()

    def keep_open(self, code: str, response: HttpResponseBase) -> None:
        """Put this receipt first. If too many are open, the one that was used longest ago closes."""
        seconds = idle_seconds()
        self._closes_at.pop(code, None)
        newest_first = [(code, time.time() + seconds), *self._closes_at.items()]
        self._closes_at = dict(newest_first[: limits.OPEN_RECEIPTS])
        response.set_signed_cookie(
            _COOKIE,
            urlencode(self._closes_at),  # Some HTTP clients would drop JSON's escaped quotes.
            salt=self._visit,
            max_age=seconds,
            path=reverse("report"),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Strict",
        )


def close_receipts(response: HttpResponse) -> HttpResponse:
    response.delete_cookie(_COOKIE, path=reverse("report"))
    return response
