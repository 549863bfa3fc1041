"""The page on which a handler answers an event's questions, or corrects the answers."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.reviews.answers.actions import answer_questions
from pse_reporting.web.answers.forms import HandlersAnswersForm
from pse_reporting.web.events.event_context import opened_or_404, reports_context
from pse_reporting.web.events.refusals import latest_if_refused
from pse_reporting.web.events.tabs import way_back
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history
from pse_reporting.web.shared.outcomes import say_what_was_done


@needs(Permission.READ_EVENTS)
def edit_answers(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    opened = opened_or_404(user, pk)
    event = opened.event
    form = HandlersAnswersForm(posted(request), initial={"version": event.version})
    form.ask_about(event)
    if form.is_valid():
        with form.showing_errors(), form.editing(event):
            version = form.cleaned_data["version"]
            changed = answer_questions(user=user, event=event, answers=form.answers, version=version)
            say_what_was_done(request, "The answers are saved." if changed else None)
            return redirect(way_back(request, pk))
        opened = opened_or_404(user, pk)  # The refused step has left its changes on the other copy.
    context = {
        "form": form,
        "history": latest_if_refused(form, partial(event_history, user, event)),
        **reports_context(user, opened),
    }
    return render(request, "answers/edit.html", context)
