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
        # Signed with the visit, so that a late response cannot bring the cookie back after "Finish".
        self._visit = visit_of(request)
        stored = parse_qsl(request.get_signed_cookie(_COOKIE, "", salt=self._visit))
        # When each code closes. The one that was used last comes first.
        self._closes_at: dict[str, float] = {
            code: float(closes_at) for code, closes_at in stored if float(closes_at) > time.time()
        }

    def all(self) -> list[Receipt]:
        found = map(find_receipt, self._closes_at)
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
        others = [entry for entry in self._closes_at.items() if entry[0] != code]
        seconds = idle_seconds()
        self._closes_at = dict([(code, time.time() + seconds), *others][: limits.OPEN_RECEIPTS])
        response.set_signed_cookie(
            _COOKIE,
            urlencode(self._closes_at),  # not JSON, whose escaped quotes some HTTP clients drop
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
