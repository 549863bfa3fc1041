"""A meeting's pack: preparing it, freezing it, recording the decisions and opening it later."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.insights.briefings.actions import discard_meeting, freeze_pack
from pse_reporting.insights.briefings.queries import (
    document_of,
    is_officer_for,
    meetings_visible_to,
    new_meeting,
    require_officer_for,
)
from pse_reporting.insights.models import Meeting
from pse_reporting.privacy.actions import record_decisions, save_meeting
from pse_reporting.web.insights.briefings.forms import DecisionsForm, FreezingForm, MeetingForm, PackForm
from pse_reporting.web.insights.briefings.showing import show_pack
from pse_reporting.web.shared.check_page import ask_again
from pse_reporting.web.shared.forms import Form, posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.identifiers import IdentifierStep

_MEETINGS_A_PAGE = 50


@needs(Permission.READ_BOARD_PACK)
def meeting_list(request: HttpRequest, user: User) -> HttpResponse:
    meetings = meetings_visible_to(user).defer("content")
    page = Paginator(meetings, _MEETINGS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "insights/briefings/meetings.html", {"page": page})


@needs(Permission.READ_BOARD_PACK)
def meeting_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    meeting = get_object_or_404(meetings_visible_to(user), pk=pk)
    context = {"meeting": meeting, "is_its_officer": is_officer_for(user, meeting)}
    return show_pack(request, user, document_of(user, meeting), "insights/briefings/meeting.html", context)


@needs(Permission.REVIEW)
def prepare(request: HttpRequest, user: User) -> HttpResponse:
    """The address has the period and the place, as the pack's own does."""
    chosen = PackForm(user, request.GET)
    if not chosen.is_valid():
        return render(request, "insights/briefings/board_pack.html", {"form": chosen})
    meeting = new_meeting(user, chosen.period(), chosen.place())
    require_officer_for(user, meeting)
    return _write_commentary(request, user, meeting, "Prepare the pack for a meeting")


@needs(Permission.REVIEW)
def edit(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    return _write_commentary(request, user, _own_meeting(user, pk), "Change the commentary")


def _write_commentary(request: HttpRequest, user: User, meeting: Meeting, title: str) -> HttpResponse:
    form = MeetingForm(meeting, posted(request))
    step = IdentifierStep(request, form)
    if form.is_valid():
        typed = Meeting(name=form.cleaned_data["name"], commentary=form.cleaned_data["commentary"])
        if not step.replaces_in(typed):
            with form.showing_errors(), form.editing(meeting), step.checking(typed) as approved:
                save_meeting(officer=user, meeting=meeting, approved=approved, **form.cleaned_data)
                messages.success(request, "Saved. Freeze the pack when it is ready to go out.")
                return redirect("meeting", meeting.pk)
    context = {"form": form, "title": title, "meeting": meeting, **step.context()}
    return render(request, "insights/briefings/meeting_form.html", context)


@needs(Permission.REVIEW)
def decisions(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    meeting = _own_meeting(user, pk)
    form = DecisionsForm(meeting, posted(request))
    step = IdentifierStep(request, form)
    if form.is_valid():
        typed = Meeting(decisions=form.cleaned_data["decisions"])
        if not step.replaces_in(typed):
            with form.showing_errors(), form.editing(meeting), step.checking(typed) as approved:
                record_decisions(officer=user, meeting=meeting, approved=approved, **form.cleaned_data)
                messages.success(request, "The decisions are recorded.")
                return redirect("meeting", meeting.pk)
    context = {"form": form, "title": "Record the decisions", "meeting": meeting, **step.context()}
    return render(request, "insights/briefings/meeting_form.html", context)


@require_POST
@needs(Permission.REVIEW)
def freeze(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    meeting = _own_meeting(user, pk)
    form = FreezingForm(request.POST)
    if form.is_valid():
        with form.showing_errors():
            freeze_pack(officer=user, meeting=meeting, confirmed=form.confirmed, **form.cleaned_data)
            messages.success(request, "Frozen. The pack is kept as it stands.")
            return redirect("meeting", pk)
    return ask_again(request, form, "Freeze the pack", back=reverse("meeting", args=[pk]))


@require_POST
@needs(Permission.REVIEW)
def discard(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    meeting = _own_meeting(user, pk)
    form = Form(request.POST)
    if form.is_valid():
        with form.showing_errors():
            discard_meeting(officer=user, meeting=meeting, confirmed=form.confirmed)
            messages.success(request, "The draft is deleted.")
            return redirect("meetings")
    return ask_again(request, form, "Delete the draft", back=reverse("meeting", args=[pk]))


def _own_meeting(user: User, pk: int) -> Meeting:
    meeting = get_object_or_404(meetings_visible_to(user), pk=pk)
    require_officer_for(user, meeting)
    return meeting
