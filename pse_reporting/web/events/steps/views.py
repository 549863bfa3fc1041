"""The page of one step on an event."""

from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import require_oversight, scope_of
from pse_reporting.reviews.routes.queries import only_advises
from pse_reporting.web.events.refusals import latest_if_refused
from pse_reporting.web.events.steps.base import Step
from pse_reporting.web.events.steps.counting import Link, SetAside
from pse_reporting.web.events.steps.duties import RecordDeadline
from pse_reporting.web.events.steps.places import ChangeCrossReferences, SetOrigin
from pse_reporting.web.events.steps.restricting import Exclude, Hold
from pse_reporting.web.events.steps.serious_harm import AcceptGrade, Acknowledge
from pse_reporting.web.events.steps.subject import RewordSubject
from pse_reporting.web.events.steps.updating import ChangeStatus, Correct, Grade
from pse_reporting.web.events.steps.writing import AddNote, Attach, WriteToReporter
from pse_reporting.web.events.tabs import way_back
from pse_reporting.web.reviews.response import ChooseResponse
from pse_reporting.web.routes.steps import HandBack, Refer, TakeBack
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history
from pse_reporting.web.shared.opened_events import event_or_404
from pse_reporting.web.voices.steps import CountAsAnEvent, PassOnThanks, PassToTheWard, RecordAnswer

STEPS: dict[str, type[Step]] = {
    "grade": Grade,
    "subject": RewordSubject,
    "correct": Correct,
    "origin": SetOrigin,
    "references": ChangeCrossReferences,
    "status": ChangeStatus,
    "message": WriteToReporter,
    "note": AddNote,
    "attach": Attach,
    "deadline": RecordDeadline,
    "response": ChooseResponse,
    "set-aside": SetAside,
    "link": Link,
    "exclude": Exclude,
    "acknowledge": Acknowledge,
    "accept-grade": AcceptGrade,
    "hold": Hold,
    "refer": Refer,
    "take-back": TakeBack,
    "hand-back": HandBack,
    "thanks": PassOnThanks,
    "not-good-care": CountAsAnEvent,
    "answer": RecordAnswer,
    "pass-on": PassToTheWard,
}


@needs(Permission.READ_EVENTS)
def event_step(request: HttpRequest, user: User, pk: int, step: str) -> HttpResponse:
    if step not in STEPS:
        raise Http404
    event = event_or_404(user, pk)
    form_class = STEPS[step]
    if form_class.for_officers:
        require_oversight(user, event)
    elif not form_class.for_specialists_too and only_advises(user, scope_of(user), event):
        raise PermissionDenied
    initial = {"deadline": request.GET.get("deadline")}
    form = form_class(user, event, posted(request), request.FILES or None, initial=initial)
    if form.is_valid():
        with form.showing_errors(), form.editing(event):
            messages.success(request, form.do(dict(form.cleaned_data)))
            if scope_of(user).sees(event):
                return redirect(way_back(request, pk))
            return redirect("inbox")  # The step has taken the event out of their sight.
    context = {
        "form": form,
        "title": form.title,
        "verb": form.verb,
        "event": event,
        "way_back": way_back(request, pk),
        "history": latest_if_refused(form, partial(event_history, user, event)),
    }
    return render(request, "events/step.html", context)
