"""The receipt. Its code lives in a short-lived cookie, and never in an address or the session."""

from contextlib import suppress
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from pse_reporting import limits
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.accounts.throttles import ThrottledError, spend_receipt_try
from pse_reporting.events.filing import find_receipt
from pse_reporting.events.models import Report
from pse_reporting.events.visibility import published_lessons, reports_by
from pse_reporting.matching.advice import answer_to, told_term_ids
from pse_reporting.matching.votes import vote_on_lesson
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.access import RECEIPT_COOKIE, address_of, go_to, is_htmx, needs
from pse_reporting.web.forms import Form, posted

VERDICTS = {"agree": True, "disagree": False, "withdraw": None}


class CodeForm(Form):
    code = forms.CharField(
        label="Receipt code",
        help_text="Sixteen letters and numbers, like 7K3Q-9MXD-2B4F-HW6T.",
        error_messages={"required": "Enter the code from your receipt."},
    )


def verdict_in(request: HttpRequest) -> bool | None:
    if request.POST.get("verdict") not in VERDICTS:
        raise BadRequest
    return VERDICTS[request.POST["verdict"]]


def keep_receipt(request: HttpRequest, code: str) -> HttpResponse:
    response = go_to(request, "receipt")
    response.set_cookie(
        RECEIPT_COOKIE,
        code,
        max_age=limits.RECEIPT_SECONDS,
        path=reverse("report"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def find(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        try:
            spend_receipt_try(address_of(request))
            if found := find_receipt(form.cleaned_data["code"]):
                return keep_receipt(request, found.code)
            form.add_error("code", "No report has this code. Check it against your receipt.")
        except ThrottledError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "report/find.html", {"form": form})


def receipt(request: HttpRequest) -> HttpResponse:
    held = find_receipt(request.COOKIES.get(RECEIPT_COOKIE, ""))
    if held is None:
        return redirect("find-receipt")
    return _answer(request, held.report, {"code": held.code})


@needs(Permission.SIGNED_IN)
def my_reports(request: HttpRequest, user: User) -> HttpResponse:
    page = Paginator(reports_by(user).select_related("unit"), 25).get_page(request.GET.get("page"))
    return render(request, "report/mine.html", {"page": page})


@needs(Permission.SIGNED_IN)
def my_report(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return _answer(request, get_object_or_404(reports_by(user), pk=pk), {})


def _answer(request: HttpRequest, report: Report, context: dict[str, Any]) -> HttpResponse:
    if request.method == "POST":
        with suppress(ValueError, ValidationError):  # a stale page, which the redirect redraws
            lesson = get_object_or_404(published_lessons(), pk=request.POST.get("lesson", ""))
            agrees, ballot = verdict_in(request), request.POST.get("ballot", "")
            vote_on_lesson(report=report, lesson=lesson, agrees=agrees, ballot=ballot)
            if is_htmx(request):
                matched = {"lesson": lesson, "agrees": agrees, "ballot": ballot}
                return render(request, "report/verdict.html", {"matched": matched})
        return redirect(request.path)
    context |= {
        "report": report,
        "terms": [catalogue().terms[pk] for pk in told_term_ids(report)],
        **vars(answer_to(report)),
    }
    return render(request, "report/receipt.html", context)
