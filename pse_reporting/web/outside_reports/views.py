"""The outside reports of a period, adding one to an event, and each one's sheet."""

import io
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import overseen_by
from pse_reporting.exchange.exports.actions import write_outside_sheets
from pse_reporting.reviews.models import Deadline
from pse_reporting.reviews.outside_reports import actions
from pse_reporting.reviews.outside_reports.queries import (
    Sheet,
    known_bodies,
    outside_deadlines,
    outside_deadlines_between,
    report_of,
)
from pse_reporting.web.outside_reports import forms
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs

_REPORTS_A_PAGE = 50
_USUAL_REACH = timedelta(days=90)
_USUAL_TIME_TO_SEND = timedelta(days=14)


@needs(Permission.REVIEW)
def outside_reports(request: HttpRequest, user: User) -> HttpResponseBase:
    usual = {"since": str(today() - _USUAL_REACH), "until": str(today() + _USUAL_REACH)}
    form = forms.PeriodForm({**usual, **request.GET.dict()})
    if not form.is_valid():
        return render(request, "outside_reports/list.html", {"form": form})
    since = form.cleaned_data["since"]
    until = form.cleaned_data["until"]
    deadlines = outside_deadlines_between(user, since, until)
    if "download" in request.GET:
        about = f"Outside reports that went, or are due, from {since} to {until}."
        return _download(user, deadlines, about, name=f"outside-reports-{since}-to-{until}")
    with_subjects = deadlines.prefetch_related("event__reports", "event__annotations")
    page = Paginator(with_subjects, _REPORTS_A_PAGE).get_page(request.GET.get("page"))
    reports = [report_of(deadline) for deadline in page]
    context = {"form": form, "page": page, "reports": reports, "today": today()}
    return render(request, "outside_reports/list.html", context)


@needs(Permission.REVIEW)
def owe(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(overseen_by(user), pk=pk)
    form = forms.OweForm(posted(request), initial={"due_on": today() + _USUAL_TIME_TO_SEND})
    if form.is_valid():
        with form.showing_errors():
            deadline = actions.owe_outside_report(officer=user, event=event, **form.cleaned_data)
            messages.success(request, "It is now owed, and listed under Duties.")
            return _to_the_sheet(deadline)
    context = {"event": event, "form": form, "title": "Add an outside report", "bodies": known_bodies()}
    return render(request, "outside_reports/step.html", context)


@needs(Permission.REVIEW)
def sheet(request: HttpRequest, user: User, pk: int, deadline_id: int) -> HttpResponseBase:
    deadline = get_object_or_404(outside_deadlines(user), event=pk, pk=deadline_id)
    if "download" in request.GET:
        return _download(user, [deadline], str(report_of(deadline)), name=f"outside-report-{deadline.pk}")
    context = {"event": deadline.event, "deadline": deadline, "sheet": Sheet(report_of(deadline))}
    return render(request, "outside_reports/sheet.html", {**context, "today": today()})


def _fill_in(*, form: forms.AnswersForm, **whose: Any) -> None:
    actions.fill_in_sheet(answers=form.answers(), version=form.cleaned_data["version"], **whose)


def _with_its_answers(action: Callable[..., None]) -> Callable[..., None]:
    def do(*, form: Form, **whose: Any) -> None:
        action(**form.cleaned_data, **whose)

    return do


# Each part of a sheet that can be changed: its title, its form and what saves it.
_PARTS: dict[str, tuple[str, type[forms.SheetStep], Callable[..., None]]] = {
    "answers": ("Fill in the sheet", forms.AnswersForm, _fill_in),
    "address": ("Who gets it", forms.AddressForm, _with_its_answers(actions.address_outside_report)),
    "identifiers": ("Identifiers", forms.IdentifiersForm, _with_its_answers(actions.approve_identifiers)),
    "sent": ("Record that it went", forms.SentForm, _with_its_answers(actions.record_outside_report)),
}


@needs(Permission.REVIEW)
def change(request: HttpRequest, user: User, pk: int, deadline_id: int, part: str) -> HttpResponse:
    deadline = get_object_or_404(outside_deadlines(user), event=pk, pk=deadline_id)
    if part not in _PARTS:
        raise Http404
    title, form_class, save = _PARTS[part]
    form = form_class(Sheet(report_of(deadline)), posted(request))
    if form.is_valid():
        with form.showing_errors(), form.editing(deadline.event):
            save(form=form, officer=user, deadline=deadline)
            messages.success(request, "Saved.")
            return _to_the_sheet(deadline)
    context = {"event": deadline.event, "deadline": deadline, "form": form, "title": title}
    return render(request, "outside_reports/step.html", {**context, "bodies": known_bodies()})


@needs(Permission.REVIEW)
def withdraw(request: HttpRequest, user: User, pk: int, deadline_id: int) -> HttpResponse:
    deadline = get_object_or_404(outside_deadlines(user), event=pk, pk=deadline_id)
    form = Form(posted(request))
    if form.is_valid():
        with form.showing_errors():
            actions.withdraw_outside_report(officer=user, deadline=deadline)
            messages.success(request, "It is no longer owed.")
            return redirect("event-handling", pk)
    context = {
        "event": deadline.event,
        "deadline": deadline,
        "form": form,
        "title": "Withdraw this outside report",
        "warning": "Its sheet will be deleted, and it will no longer be owed.",
        "verb": "Withdraw it",
    }
    return render(request, "outside_reports/step.html", context)


def _to_the_sheet(deadline: Deadline) -> HttpResponse:
    return redirect("outside-sheet", deadline.event_id, deadline.pk)


def _download(officer: User, deadlines: Iterable[Deadline], about: str, *, name: str) -> FileResponse:
    file = io.BytesIO()
    write_outside_sheets(file, officer, deadlines, about)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{name}.xlsx")
