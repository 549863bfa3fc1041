"""The page on which a reporter follows their report, adds to it and votes on its lessons."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Message, Report
from pse_reporting.events.queries import (
    open_questions,
    progress_of,
    published_lessons,
    reporters_own_attachments,
    who_will_not_see,
)
from pse_reporting.matching.feedback.actions import vote_on_lesson
from pse_reporting.matching.search.queries import answer_to, told_term_ids
from pse_reporting.reviews.triage.actions import add_to_report
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.receipt.forms import AdditionForm, is_within_receipt_limit
from pse_reporting.web.receipt.more_questions import MoreQuestionsForm, sends_answers, take_answers
from pse_reporting.web.shared.forms import posted, verdict_in
from pse_reporting.web.shared.requests import as_id, is_htmx
from pse_reporting.web.shared.shared_computers.visits import visit_of

# Reviewers see these kinds of message under other names.
_HEADINGS_FOR_THE_REPORTER: dict[str, str] = {
    Message.Kind.FROM_REPORTER: "You",
    Message.Kind.QUESTION: "A question for you",
    Message.Kind.UPDATE: "From the reviewer",
}


def own_report_page(request: HttpRequest, report: Report, receipt_context: dict[str, Any]) -> HttpResponse:
    """Draw the page, or take a vote or an addition from it. "My reports" has no `receipt_context`."""
    context = {**receipt_context, "visit": visit_of(request), "report": report}
    if "verdict" in request.POST:
        return _vote(request, report, context)
    if sends_answers(request):
        return _answer(request, report, context)

    addition = AdditionForm(posted(request), request.FILES or None)
    addition.say_who_reads(report)
    if addition.is_bound and _add(request, report, addition):
        return HttpResponseClientRedirect(request.path) if is_htmx(request) else redirect(request.path)
    addition.ask_for_the_file_again()
    context["addition"] = addition
    if is_htmx(request):
        return render(request, "receipt/addition.html", context)
    context.update(_whole_page_context(report), more_questions=MoreQuestionsForm(report))
    return render(request, "receipt/receipt.html", context)


def _answer(request: HttpRequest, report: Report, context: dict[str, Any]) -> HttpResponse:
    form = MoreQuestionsForm(report, request.POST)
    if take_answers(request, report, form):
        return redirect(request.path)
    addition = AdditionForm()
    addition.say_who_reads(report)
    context.update(_whole_page_context(report), addition=addition, more_questions=form)
    return render(request, "receipt/receipt.html", context)


def _whole_page_context(report: Report) -> dict[str, Any]:
    answer = answer_to(report)
    terms = catalogue().terms
    return {
        "progress": progress_of(report),
        **_conversation_context(report),
        "assurances": who_will_not_see(report),
        "attachments": reporters_own_attachments([report]).defer("data"),
        "terms": [terms[term_id] for term_id in told_term_ids(report)],
        "lessons": answer.lessons,
        "advice": answer.advice,
    }


def _conversation_context(report: Report) -> dict[str, Any]:
    """Open questions and outcomes lead the page, and the other messages follow in order."""
    conversation = list(report.messages.all())
    questions = open_questions(report)
    outcomes = [message for message in conversation if message.kind == Message.Kind.OUTCOME]
    others = [message for message in conversation if message not in questions + outcomes]
    has_heard_back = any(message.kind != Message.Kind.FROM_REPORTER for message in conversation)
    return {
        "is_just_filed": report.filed_on == today() and not has_heard_back,
        "questions": questions,
        "outcomes": outcomes,
        "conversation": [(_heading_of(message), message) for message in others],
    }


def _heading_of(message: Message) -> str:
    return _HEADINGS_FOR_THE_REPORTER.get(message.kind, message.get_kind_display())


def _add(request: HttpRequest, report: Report, addition: AdditionForm) -> bool:
    """Whether it was added. If not, the form says why."""
    # The limit comes first, since checking the form converts its file.
    if not is_within_receipt_limit(request, addition) or not addition.is_valid():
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
