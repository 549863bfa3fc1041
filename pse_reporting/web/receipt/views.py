"""A reporter's own report: as a receipt, opened by its code, and under "My reports"."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRedirect

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Report
from pse_reporting.events.queries import progress_of, published_lessons, reports_by
from pse_reporting.matching.feedback.actions import vote_on_lesson
from pse_reporting.matching.search.queries import answer_to, told_term_ids
from pse_reporting.reviews.triage.actions import add_to_report
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.receipt.forms import AdditionForm, CodeForm, spend_try
from pse_reporting.web.receipt.open_receipts import OpenReceipts, idle_seconds, mark_of
from pse_reporting.web.shared.attachments import explains_refusals, reporters_own, serve
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id
from pse_reporting.web.shared.requests import go_to, is_htmx
from pse_reporting.web.shared.shared_computers import locks
from pse_reporting.web.shared.shared_computers.visits import keep_visit, visit_of, within_visit

VERDICTS = {"agree": True, "disagree": False, "withdraw": None}


def verdict_in(request: HttpRequest) -> bool | None:
    if request.POST.get("verdict") not in VERDICTS:
        raise BadRequest
    return VERDICTS[request.POST["verdict"]]


def go_to_receipt(request: HttpRequest, code: str) -> HttpResponse:
    response = go_to(request, "receipt")
    keep_visit(request, response)
    OpenReceipts(request).keep_open(code, response)
    return response


@within_visit
def find(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if found := form.receipt(request):
        return go_to_receipt(request, found.code)
    return render(request, "receipt/find.html", {"form": form, "visit": visit_of(request)})


@within_visit
def receipt(request: HttpRequest) -> HttpResponse:
    open_receipts = OpenReceipts(request)
    about = request.POST.get("about")
    code_form = CodeForm(request.POST if "code" in request.POST else None)
    held = code_form.receipt(request, about) if code_form.is_bound else open_receipts.about(about)
    if held is None:
        return _closed(request, code_form)
    context = {"code": held.code, "about": mark_of(held.code), "idle_minutes": idle_seconds() // 60}
    response = _answer(request, held.report, context)
    open_receipts.keep_open(held.code, response)
    return response


def _closed(request: HttpRequest, code_form: CodeForm) -> HttpResponse:
    """The receipt has closed. What was being added to it waits for its code."""
    if is_htmx(request):
        return locks.out_of_date()
    if request.method != "POST":
        return redirect("find-receipt")
    if "verdict" in request.POST:
        messages.error(request, "The receipt had closed, so that was not counted. Open it and press again.")
        return redirect("find-receipt")
    addition = AdditionForm(request.POST, request.FILES).as_unchecked()
    addition.ask_for_the_file_again()
    context = {
        "form": code_form,
        "addition": addition,
        "about": request.POST.get("about"),
        "visit": visit_of(request),
    }
    return render(request, "receipt/closed.html", context)


def receipt_lock(request: HttpRequest) -> HttpResponse:
    """For the page's lock: how much longer its receipt stays open."""
    open_receipts = OpenReceipts(request)
    held = open_receipts.about(locks.opened_by(request))
    if held is None:
        return locks.is_locked()
    if not locks.is_in_use(request):
        return locks.stays_open(request, open_receipts.seconds_left(held))
    response = locks.stays_open(request, idle_seconds())
    open_receipts.keep_open(held.code, response)
    return response


@explains_refusals
def receipt_attachment(request: HttpRequest, pk: int) -> HttpResponse:
    reports = [held.report for held in OpenReceipts(request).all()]
    return serve(get_object_or_404(reporters_own(reports), pk=pk))


@needs(Permission.SIGNED_IN)
def my_reports(request: HttpRequest, user: User) -> HttpResponse:
    page = Paginator(reports_by(user).select_related("unit", "event__duplicate_of"), 25).get_page(
        request.GET.get("page")
    )
    return render(
        request, "receipt/mine.html", {"page": page, "rows": [(each, progress_of(each)) for each in page]}
    )


@within_visit
@needs(Permission.SIGNED_IN)
def my_report(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return _answer(request, get_object_or_404(reports_by(user), pk=pk), {})


def _answer(request: HttpRequest, report: Report, context: dict[str, Any]) -> HttpResponse:
    context["visit"] = visit_of(request)
    if "verdict" in request.POST:
        return _vote(request, report, context)
    addition = AdditionForm(posted(request), request.FILES or None)
    addition.say_who_reads(report)
    if addition.is_bound and _add(request, report, addition):
        return HttpResponseClientRedirect(request.path) if is_htmx(request) else redirect(request.path)
    addition.ask_for_the_file_again()
    context |= {"report": report, "addition": addition}
    if is_htmx(request):
        return render(request, "receipt/addition.html", context)
    context |= {
        "progress": progress_of(report),
        "attachments": reporters_own([report]).defer("data"),
        "terms": [catalogue().terms[pk] for pk in told_term_ids(report)],
        **vars(answer_to(report)),
    }
    return render(request, "receipt/receipt.html", context)


def _add(request: HttpRequest, report: Report, addition: AdditionForm) -> bool:
    """Whether it was added. If not, the form says why."""
    try:
        spend_try(request)  # before any file is converted
    except ValidationError as refusal:
        addition.as_unchecked().add_error(None, refusal)
    if not addition.is_valid():
        return False
    text = addition.cleaned_data["text"]
    upload = addition.cleaned_data["file"]
    for_officers = addition.cleaned_data["for_officers"]
    with addition.showing_errors():
        add_to_report(report=report, text=text, upload=upload, for_officers=for_officers)
        messages.success(request, "Sent. It is now part of your report." if text else "Attached.")
    return not addition.errors


def _vote(request: HttpRequest, report: Report, context: dict[str, Any]) -> HttpResponse:
    agrees = verdict_in(request)
    ballot = request.POST.get("ballot", "")
    lesson = published_lessons().filter(pk=as_id(request.POST.get("lesson"))).first()
    if lesson is None:
        return _refuse_vote(request, "This lesson has been withdrawn, so that was not counted.")
    try:
        vote_on_lesson(report=report, lesson=lesson, agrees=agrees, ballot=ballot)
    except ValidationError:
        return _refuse_vote(request, "The page was out of date, so that was not counted. Reload it.")
    if not is_htmx(request):
        return redirect(request.path)
    context["matched"] = {"lesson": lesson, "agrees": agrees, "ballot": ballot}
    return render(request, "receipt/verdict.html", context)


def _refuse_vote(request: HttpRequest, reason: str) -> HttpResponse:
    if is_htmx(request):
        return render(request, "receipt/vote_refused.html", {"reason": reason})
    messages.error(request, reason)
    return redirect(request.path)
