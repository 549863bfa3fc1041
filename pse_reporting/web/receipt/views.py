"""The ways to a reporter's own report: its receipt, “Find my report” and “My reports”."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import open_questions, progress_of, reporters_own_attachments, reports_by
from pse_reporting.web.receipt.forms import AdditionForm, CodeForm
from pse_reporting.web.receipt.more_questions import sends_answers
from pse_reporting.web.receipt.open_receipts import OpenReceipts, idle_seconds, mark_of
from pse_reporting.web.receipt.own_report import own_report_page
from pse_reporting.web.shared.attachments import explains_refusals, serve
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import go_to, is_htmx
from pse_reporting.web.shared.shared_computers import locks
from pse_reporting.web.shared.shared_computers.visits import keep_visit, visit_of, within_visit

_REPORTS_A_PAGE = 25


def go_to_receipt(request: HttpRequest, code: str) -> HttpResponse:
    response = go_to(request, "receipt")
    keep_visit(request, response)
    OpenReceipts(request).keep_open(code, response)
    return response


@within_visit
def find(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    found = form.receipt(request)
    if found is not None:
        return go_to_receipt(request, found.code)
    return render(request, "receipt/find.html", {"form": form, "visit": visit_of(request)})


@within_visit
def receipt(request: HttpRequest) -> HttpResponse:
    open_receipts = OpenReceipts(request)
    about = request.POST.get("about")
    code_form = CodeForm(request.POST if "code" in request.POST else None)
    opened = code_form.receipt(request, about) if code_form.is_bound else open_receipts.about(about)
    if opened is None:
        return _ask_for_the_code(request, code_form)
    context = {"code": opened.code, "about": mark_of(opened.code), "idle_minutes": idle_seconds() // 60}
    response = own_report_page(request, opened.report, context)
    open_receipts.keep_open(opened.code, response)
    return response


def _ask_for_the_code(request: HttpRequest, code_form: CodeForm) -> HttpResponse:
    """The receipt has closed. What was being added to it waits for its code."""
    if is_htmx(request):
        return locks.out_of_date()
    if request.method != "POST":
        return redirect("find-receipt")
    if "verdict" in request.POST:
        messages.error(request, "The receipt had closed, so that was not counted. Open it and press again.")
        return redirect("find-receipt")
    if sends_answers(request):
        messages.error(
            request, "The receipt had closed, so the answers were not sent. Open it and answer again."
        )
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
    opened = open_receipts.about(locks.opened_by(request))
    if opened is None:
        return locks.has_ended()
    if not locks.is_in_use(request):
        return locks.stays_open(request, open_receipts.seconds_left(opened))
    response = locks.stays_open(request, idle_seconds())
    open_receipts.keep_open(opened.code, response)
    return response


@explains_refusals
def receipt_attachment(request: HttpRequest, pk: int) -> HttpResponse:
    reports = [opened.report for opened in OpenReceipts(request).all()]
    return serve(get_object_or_404(reporters_own_attachments(reports), pk=pk))


@needs(Permission.SIGNED_IN)
def my_reports(request: HttpRequest, user: User) -> HttpResponse:
    reports = reports_by(user).select_related("unit", "event__duplicate_of").prefetch_related("messages")
    page = Paginator(reports, _REPORTS_A_PAGE).get_page(request.GET.get("page"))
    rows = [(report, progress_of(report), open_questions(report)) for report in page]
    return render(request, "receipt/my_reports.html", {"page": page, "rows": rows})


@within_visit
@needs(Permission.SIGNED_IN)
def my_report(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    report = get_object_or_404(reports_by(user), pk=pk)
    return own_report_page(request, report, receipt_context={})
