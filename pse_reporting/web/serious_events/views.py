"""The tracker of serious events, its signed copies, and the two things that an officer adds to a row."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import overseen_by
from pse_reporting.privacy.actions import save_summary
from pse_reporting.reviews.models import BoardSummary
from pse_reporting.reviews.serious_events.actions import check_recurrence, sign_tracker, write_tracker
from pse_reporting.reviews.serious_events.queries import (
    Row,
    digest_of,
    later_and_alike,
    signed_rows,
    signed_trackers,
    summary_of,
    tracker,
)
from pse_reporting.web.serious_events.forms import RecurrenceForm, SigningForm, SummaryForm
from pse_reporting.web.shared.csv_files import csv_download
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.identifiers import IdentifierStep

_ROWS_A_PAGE = 50
_UNFINISHED_ROWS_A_PAGE = 200  # They are signed and printed together, so most hospitals' should fit on one.


@needs(Permission.READ_BOARD_PACK)
def tracker_page(request: HttpRequest, user: User) -> HttpResponse:
    form = SigningForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            signed = sign_tracker(officer=user, confirmed=form.confirmed, **form.cleaned_data)
            messages.success(request, "Signed. This copy is kept as it stands.")
            return redirect("signed-tracker", signed.pk)
    rows = tracker(user)
    if _wants_a_file(request):
        return _download(user, rows, "serious-events.csv")
    page = Paginator(rows, _UNFINISHED_ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "rows": rows,
        "page": page,
        "lines": _with_events(user, list(page)),
        "digest": digest_of(rows),
        "today": today(),
    }
    return render(request, "serious_events/tracker.html", context)


@needs(Permission.READ_BOARD_PACK)
def finished_page(request: HttpRequest, user: User) -> HttpResponse:
    rows = tracker(user, finished=True)
    if _wants_a_file(request):
        return _download(user, rows, "finished-serious-events.csv")
    page = Paginator(rows, _ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "lines": _with_events(user, list(page))}
    return render(request, "serious_events/finished.html", context)


@needs(Permission.READ_BOARD_PACK)
def signed_list(request: HttpRequest, user: User) -> HttpResponse:
    page = Paginator(signed_trackers(user), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "serious_events/signed_list.html", {"page": page})


@needs(Permission.READ_BOARD_PACK)
def signed_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    signed = get_object_or_404(signed_trackers(user), pk=pk)
    rows = signed_rows(user, signed)
    if _wants_a_file(request):
        return _download(user, rows, f"signed-serious-events-{signed.pk}.csv")
    context = {"signed": signed, "rows": rows, "lines": [(row, None) for row in rows]}
    return render(request, "serious_events/signed.html", context)


def _with_events(user: User, rows: list[Row]) -> list[tuple[Row, Event | None]]:
    """An officer is shown each event's subject and steps. An executive's rows lead to no event."""
    theirs = overseen_by(user).prefetch_related("reports", "annotations")
    events = theirs.in_bulk([row.event_id for row in rows if row.event_id])
    return [(row, events.get(row.event_id)) for row in rows]


def _wants_a_file(request: HttpRequest) -> bool:
    return request.GET.get("format") == "csv"


def _download(user: User, rows: list[Row], filename: str) -> HttpResponse:
    response = csv_download(filename)
    write_tracker(response, user, rows)
    return response


@needs(Permission.REVIEW)
def write_summary(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(overseen_by(user), pk=pk)
    form = SummaryForm(event, posted(request))
    step = IdentifierStep(request, form)
    if form.is_valid():
        typed = BoardSummary(text=form.cleaned_data["text"])
        if not step.replaces_in(typed):
            with form.showing_errors(), form.editing(summary_of(event)), step.checking(typed) as approved:
                save_summary(officer=user, event=event, approved=approved, **form.cleaned_data)
                messages.success(request, f"The summary of {event} is saved.")
                return redirect("serious-events")
    context = {"form": form, "title": f"Summarise {event} for the board", "event": event, **step.context()}
    return render(request, "serious_events/summary.html", context)


@needs(Permission.REVIEW)
def recurrence(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(overseen_by(user), pk=pk)
    form = RecurrenceForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            check_recurrence(officer=user, event=event, confirmed=form.confirmed, **form.cleaned_data)
            messages.success(request, f"The check of {event} is recorded.")
            return redirect("serious-events")
    alike = later_and_alike(event)
    context = {
        "form": form,
        "title": f"Has {event} recurred?",
        "event": event,
        "alike": alike,
        "count": alike.events_for(user).count() if alike else 0,
    }
    return render(request, "serious_events/recurrence.html", context)
