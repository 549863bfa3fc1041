"""The inbox, and clearing an event on one screen."""

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import with_details
from pse_reporting.reviews.corrective_actions.queries import recurrences
from pse_reporting.reviews.duties.queries import owed_duties
from pse_reporting.reviews.models import Deadline
from pse_reporting.reviews.triage.actions import BulkStep, forget_filter, save_filter, step_for_each
from pse_reporting.reviews.triage.queries import awaits_acknowledgement, inbox_of, open_events
from pse_reporting.web.events.filters import filtered
from pse_reporting.web.inbox.forms import BulkForm
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id

_REFUSALS_NAMED = 8  # the messages travel in a cookie


@needs(Permission.READ_EVENTS)
def inbox(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        _act(request, user)
        return redirect(request.get_full_path())
    events, context = filtered(request, user, open_events(user) if "all" in request.GET else inbox_of(user))
    owed = Prefetch("deadlines", Deadline.objects.filter(done_on=None).select_related("rule"))
    events = with_details(events).select_related("assignee", "alert").prefetch_related(owed)
    page = Paginator(events, 30).get_page(request.GET.get("page"))
    again = recurrences(user, page)
    context |= {
        "page": page,
        "rows": [(event, again[event.pk], awaits_acknowledgement(event)) for event in page],
        "bulk": BulkForm(),
        "today": today(),
    }
    return render(request, "inbox/inbox.html", context)


def _act(request: HttpRequest, user: User) -> None:
    verb, _, target = request.POST.get("do", "").partition(":")
    try:
        if verb == "save-filter":
            query = request.GET.copy()
            query.pop("page", None)
            save_filter(
                user=user,
                name=request.POST.get("name", "").replace("\0", "").strip(),
                query=query.urlencode(),
            )
        elif verb == "forget-filter":
            forget_filter(user=user, filter_id=as_id(target))
        else:
            _act_on_many(request, user, verb)
    except ValidationError:
        messages.error(request, "Give the filter a name of at most 60 characters.")


def _act_on_many(request: HttpRequest, user: User, verb: str) -> None:
    form = BulkForm(request.POST)
    if not form.is_valid() or verb not in set(BulkStep):
        raise BadRequest
    versions = {
        as_id(pk): as_id(version)
        for pk, _, version in (v.partition(":") for v in request.POST.getlist("event"))
    }
    if not versions:
        messages.error(request, "Nothing was changed. Tick the events first.")
        return
    result = step_for_each(user=user, versions=versions, step=BulkStep(verb), **form.cleaned_data)
    for event, reason in list(result.refused.items())[:_REFUSALS_NAMED]:
        messages.error(request, f"{event} is unchanged. {reason}")
    summary = f"Done for {len(result.done)} of {len(versions)} ticked events."
    if verb == BulkStep.CLOSE and owed_duties(user).filter(event__in=result.done).exists():
        summary += " Some still owe a disclosure or an outside report, which is listed under Duties."
    messages.add_message(request, messages.SUCCESS if result.done else messages.ERROR, summary)
