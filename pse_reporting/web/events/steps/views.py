"""The page of one step on an event."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import scope_of, visible_to
from pse_reporting.web.events.steps.base import Step
from pse_reporting.web.events.steps.counting import Link, SetAside
from pse_reporting.web.events.steps.duties import RecordDeadline
from pse_reporting.web.events.steps.restricting import Exclude, Hold
from pse_reporting.web.events.steps.serious_harm import AcceptGrade, Acknowledge
from pse_reporting.web.events.steps.updating import Correct, Grade, Move
from pse_reporting.web.events.steps.writing import AddNote, Ask, Attach
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history

STEPS: dict[str, type[Step]] = {
    "grade": Grade,
    "correct": Correct,
    "status": Move,
    "message": Ask,
    "note": AddNote,
    "attach": Attach,
    "deadline": RecordDeadline,
    "set-aside": SetAside,
    "link": Link,
    "exclude": Exclude,
    "acknowledge": Acknowledge,
    "accept-grade": AcceptGrade,
    "hold": Hold,
}


@needs(Permission.READ_EVENTS)
def event_step(request: HttpRequest, user: User, pk: int, step: str) -> HttpResponse:
    if step not in STEPS:
        raise Http404
    event = get_object_or_404(visible_to(user, uncounted=True), pk=pk)
    form = STEPS[step](user, event, posted(request), request.FILES or None)
    form.initial["deadline"] = request.GET.get("deadline")
    if form.for_officers and not scope_of(user).oversees(event):
        raise PermissionDenied
    if form.is_valid():
        with form.showing_errors(), form.editing(event):
            messages.success(request, form.do(dict(form.cleaned_data)))
            return redirect("event", pk) if scope_of(user).sees(event) else redirect("inbox")
    context = {"form": form, "title": form.title, "verb": form.verb, "event": event}
    return render(
        request,
        "events/step.html",
        context | {"history": event_history(user, event)[:3] if form.non_field_errors() else []},
    )
