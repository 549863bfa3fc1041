"""The inbox, with its saved filters and its steps for many events at once."""

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import answers_owed
from pse_reporting.reviews.triage.actions import (
    BulkResult,
    BulkStep,
    forget_filter,
    save_filter,
    step_for_each,
)
from pse_reporting.reviews.triage.queries import inbox_of, open_events
from pse_reporting.web.events.filters import filter_context, page_filter
from pse_reporting.web.events.table import sorted_page
from pse_reporting.web.inbox.forms import BulkForm
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id

_EVENTS_A_PAGE = 30
_REFUSALS_NAMED = 8  # Messages travel in a cookie, which has little room.


@needs(Permission.READ_EVENTS)
def inbox(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        _follow_button(request, user)
        return redirect(request.get_full_path())
    unfiltered = open_events(user) if "all" in request.GET else inbox_of(user)
    chosen = page_filter(request, user)
    events = chosen.selection.apply(unfiltered, user) if chosen.selection else unfiltered.none()
    page = sorted_page(request, events, _EVENTS_A_PAGE)
    saved_filters = list(user.saved_filters.all())
    shown_query = _shown_query(request)
    context = {
        **filter_context(chosen),
        "page": page,
        "saved_filters": saved_filters,
        "shown_filter": next((saved for saved in saved_filters if saved.query == shown_query), None),
        # The keys work at once, unless there is a message to hear first.
        "takes_focus": not (request.GET or messages.get_messages(request)),
        "answers_owed": answers_owed(user).count(),
        "bulk": BulkForm(),
    }
    return render(request, "inbox/inbox.html", context)


def _shown_query(request: HttpRequest) -> str:
    query = request.GET.copy()
    query.pop("page", None)
    return query.urlencode()


def _follow_button(request: HttpRequest, user: User) -> None:
    button, _, filter_id = request.POST.get("do", "").partition(":")
    if button == "save-filter":
        _save_shown_filter(request, user)
    elif button == "forget-filter":
        forget_filter(user=user, filter_id=as_id(filter_id))
    elif button in set(BulkStep):
        _take_bulk_step(request, user, BulkStep(button))
    else:
        raise BadRequest


def _save_shown_filter(request: HttpRequest, user: User) -> None:
    name = request.POST.get("name", "").replace("\0", "").strip()
    try:
        save_filter(user=user, name=name, query=_shown_query(request))
    except ValidationError:
        messages.error(request, "Give the filter a name of at most 60 characters.")


def _take_bulk_step(request: HttpRequest, user: User, step: BulkStep) -> None:
    form = BulkForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    versions = _ticked_versions(request)
    if not versions:
        messages.error(request, "Nothing was changed. Tick the events first.")
        return
    result = step_for_each(user=user, versions=versions, step=step, **form.cleaned_data)
    _say_what_became_of_them(request, result, ticked=len(versions))


def _ticked_versions(request: HttpRequest) -> dict[int, int]:
    """Each tick is sent as an event's id and the version that was shown, with a colon between them."""
    versions = {}
    for tick in request.POST.getlist("event"):
        event_id, _, version = tick.partition(":")
        versions[as_id(event_id)] = as_id(version)
    return versions


def _say_what_became_of_them(request: HttpRequest, result: BulkResult, *, ticked: int) -> None:
    for event, reason in list(result.refused.items())[:_REFUSALS_NAMED]:
        messages.error(request, f"{event} is unchanged. {reason}")
    summary = f"Done for {len(result.done)} of {ticked} ticked events."
    if result.leaves_duties_owed:
        summary += " Some still owe a disclosure or an outside report, which is listed under Duties."
    if result.done:
        messages.success(request, summary)
    else:
        messages.error(request, summary)
