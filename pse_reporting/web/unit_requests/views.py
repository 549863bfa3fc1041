"""Sending an alert or a lesson to units, and answering for a unit."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Lesson
from pse_reporting.events.queries import published_lessons
from pse_reporting.reviews.models import SafetyAlert, UnitRequest
from pse_reporting.reviews.safety_alerts.queries import alerts_visible_to
from pse_reporting.reviews.unit_requests.actions import answer_request, send_to_units, withdraw_request
from pse_reporting.reviews.unit_requests.queries import answers_to, requests_visible_to, units_to_send_to
from pse_reporting.web.events.refusals import saying_any_refusal
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.unit_requests.forms import AnswerForm, SendForm

_CHARACTERS_OF_UNITS_NAMED = 300


@needs(Permission.REVIEW)
def send_alert(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return _send(request, user, get_object_or_404(alerts_visible_to(user), pk=pk))


@needs(Permission.REVIEW)
def send_lesson(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return _send(request, user, get_object_or_404(published_lessons(), pk=pk))


def _send(request: HttpRequest, officer: User, subject: SafetyAlert | Lesson) -> HttpResponse:
    form = SendForm(units_to_send_to(officer), answers_to(officer, subject).requests, posted(request))
    if form.is_valid():
        with form.showing_errors():
            sent = send_to_units(
                officer=officer, subject=subject, confirmed=form.confirmed, **form.cleaned_data
            )
            messages.success(request, "Sent.")
            if sent.passed_over:
                messages.info(
                    request, f"These had it already, and were not told again: {_named(sent.passed_over)}."
                )
            if sent.unmanaged:
                advice = "These have no manager to tell, so record their answers yourself"
                messages.warning(request, f"{advice}: {_named(sent.unmanaged)}.")
            return redirect(_address_of(subject))
    context = {
        "form": form,
        "subject": subject,
        "back": _address_of(subject),
        "title": "Send it to units",
        "verb": "Send it",
    }
    return render(request, "unit_requests/send.html", context)


def _named(units: list[Unit]) -> str:
    return Truncator(", ".join(map(str, units))).chars(_CHARACTERS_OF_UNITS_NAMED)


@needs(Permission.READ_EVENTS)
def request_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    asked = _request(user, pk)
    form = AnswerForm(asked, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.overwriting():
            answer_request(user=user, request=asked, **form.cleaned_data)
            messages.success(request, f"The answer for {asked.unit} is saved.")
            return redirect(_address_of(asked.subject))
        if form.non_field_errors():
            form.show({"times_sent": str(asked.times_sent)})
    context = {
        "form": form,
        "asked": asked,
        "back": _address_of(asked.subject),
        "title": str(asked.subject),
        "verb": "Save the answer",
        "today": today(),
    }
    return render(request, "unit_requests/request.html", context)


@require_POST
@needs(Permission.REVIEW)
def withdraw(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    asked = _request(user, pk)
    with saying_any_refusal(request):
        withdraw_request(officer=user, request=asked)
        messages.success(request, f"Taken back from {asked.unit}.")
    return redirect(_address_of(asked.subject))


def _request(user: User, pk: int) -> UnitRequest:
    related = ("unit", "safety_alert", "lesson", "sent_by", "answered_by")
    return get_object_or_404(requests_visible_to(user).select_related(*related), pk=pk)


def _address_of(subject: SafetyAlert | Lesson) -> str:
    return reverse("lesson" if isinstance(subject, Lesson) else "safety-alert", args=[subject.pk])
