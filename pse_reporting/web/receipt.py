"""The receipt. Its code lives in a short-lived cookie, and never in an address or the session."""

from contextlib import suppress
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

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


def receipt(request: HttpRequest) -> HttpResponse:
    held = find_receipt(request.COOKIES.get(RECEIPT_COOKIE, ""))
    if held is None:
        if text := request.POST.get("text"):  # the receipt has timed out under someone who was writing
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
    text = TextField(
        label="Answer a question, or add to your report",
        error_messages={"required": "Write something to send."},
    )


class UploadForm(Form):
    file = AttachmentField()


def receipt_attachment(request: HttpRequest, pk: int) -> HttpResponse:
    held = find_receipt(request.COOKIES.get(RECEIPT_COOKIE, ""))
    return serve(get_object_or_404(reporters_own([held.report] if held else []), pk=pk))


def _answer(request: HttpRequest, report: Report, context: dict[str, Any]) -> HttpResponse:
    addition = AdditionForm(request.POST if "text" in request.POST else None)
    upload = UploadForm(request.POST, request.FILES) if "upload" in request.POST else UploadForm()
    if "verdict" in request.POST:
        return _vote(request, report)
    if addition.is_valid():
        with addition.showing_errors():
            add_to_report(report=report, text=addition.cleaned_data["text"])
            messages.success(request, "Sent. It is now part of your report.")
            return redirect(request.path)
    if upload.is_valid():
        with upload.showing_errors():
            attach(report=report, upload=upload.cleaned_data["file"])
            messages.success(request, "Attached.")
            return redirect(request.path)
    context |= {
        "report": report,
        "progress": progress_of(report),
        "attachments": reporters_own([report]).defer("data"),
        "addition": addition,
        "upload": upload,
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
