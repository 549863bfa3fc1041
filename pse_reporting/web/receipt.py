"""The receipt. Its code lives in a short-lived cookie, and never in an address or the session."""

from contextlib import suppress
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac

from pse_reporting import limits
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.accounts.throttles import ThrottledError, spend_receipt_try
from pse_reporting.events.attachments import attach
from pse_reporting.events.conversation import add_to_report, progress_of
from pse_reporting.events.filing import find_receipt
from pse_reporting.events.models import Report
from pse_reporting.events.visibility import published_lessons, reports_by
from pse_reporting.matching.advice import answer_to, told_term_ids
from pse_reporting.matching.votes import vote_on_lesson
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.access import RECEIPT_COOKIE, address_of, go_to, is_htmx, needs
from pse_reporting.web.attachments import AttachmentField, reporters_own, serve
from pse_reporting.web.forms import Form, TextField, posted
from pse_reporting.web.picker import as_id

VERDICTS = {"agree": True, "disagree": False, "withdraw": None}


class CodeForm(Form):
    code = forms.CharField(
        label="Receipt code",
        help_text="Sixteen letters and numbers, like 7K3Q-9MXD-2B4F-HW6T.",
        error_messages={"required": "Enter the code from your receipt."},
    )
    text = forms.CharField(widget=forms.HiddenInput, required=False)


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
                with form.showing_errors():
                    if text := form.cleaned_data["text"]:
                        add_to_report(report=found.report, text=text)
                    return keep_receipt(request, found.code)
            else:
                form.add_error("code", "No report has this code. Check it against your receipt.")
        except ThrottledError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "report/find.html", {"form": form})


def _mark(report: Report) -> str:
    """Ties a form to its report, since all tabs share the cookie."""
    return salted_hmac("receipt form", str(report.pk), algorithm="sha256").hexdigest()


def receipt(request: HttpRequest) -> HttpResponse:
    held = find_receipt(request.COOKIES.get(RECEIPT_COOKIE, ""))
    if held is None or request.POST.get("about") not in (None, _mark(held.report)):
        if text := request.POST.get("text"):  # the receipt timed out, or another was opened, while they wrote
            return render(request, "report/find.html", {"form": CodeForm(initial={"text": text})})
        return redirect("find-receipt")
    return _answer(request, held.report, {"code": held.code})


@needs(Permission.SIGNED_IN)
def my_reports(request: HttpRequest, user: User) -> HttpResponse:
    page = Paginator(reports_by(user).select_related("unit", "event__duplicate_of"), 25).get_page(
        request.GET.get("page")
    )
    return render(
        request, "report/mine.html", {"page": page, "rows": [(each, progress_of(each)) for each in page]}
    )


@needs(Permission.SIGNED_IN)
def my_report(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return _answer(request, get_object_or_404(reports_by(user), pk=pk), {})


class AdditionForm(Form):
    text = TextField(label="Answer a question, or add to your report", required=False)
    file = AttachmentField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].required = False

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise ValidationError({"text": "Write something to send, or choose a file."})


def receipt_attachment(request: HttpRequest, pk: int) -> HttpResponse:
    held = find_receipt(request.COOKIES.get(RECEIPT_COOKIE, ""))
    return serve(get_object_or_404(reporters_own([held.report] if held else []), pk=pk))


def _answer(request: HttpRequest, report: Report, context: dict[str, Any]) -> HttpResponse:
    if "verdict" in request.POST:
        return _vote(request, report)
    addition = AdditionForm(posted(request), request.FILES or None)
    if addition.is_valid():
        with addition.showing_errors(), transaction.atomic():
            if upload := addition.cleaned_data["file"]:
                attach(report=report, upload=upload)
            if text := addition.cleaned_data["text"]:
                add_to_report(report=report, text=text)
            messages.success(request, "Sent. It is now part of your report." if text else "Attached.")
            return redirect(request.path)
    context |= {
        "report": report,
        "progress": progress_of(report),
        "attachments": reporters_own([report]).defer("data"),
        "addition": addition,
        "about": _mark(report),
        "terms": [catalogue().terms[pk] for pk in told_term_ids(report)],
        **vars(answer_to(report)),
    }
    return render(request, "report/receipt.html", context)


def _vote(request: HttpRequest, report: Report) -> HttpResponse:
    with suppress(ValidationError):  # a stale page, which the redirect redraws
        lesson = get_object_or_404(published_lessons(), pk=as_id(request.POST.get("lesson")))
        agrees, ballot = verdict_in(request), request.POST.get("ballot", "")
        vote_on_lesson(report=report, lesson=lesson, agrees=agrees, ballot=ballot)
        if is_htmx(request):
            return render(
                request,
                "report/verdict.html",
                {"matched": {"lesson": lesson, "agrees": agrees, "ballot": ballot}},
            )
    return redirect(request.path)
