"""The triage screen, which clears one event and opens the next."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event, Harm
from pse_reporting.events.queries import first_thanks, scope_of, tags_to_triage, visible_to, with_details
from pse_reporting.matching.text.queries import offers_for
from pse_reporting.reviews.duties.queries import still_owed_in_words
from pse_reporting.reviews.routes.queries import only_advises
from pse_reporting.reviews.triage.actions import FirstLook, Then, triage_event
from pse_reporting.reviews.triage.queries import id_of_next_in_inbox, inbox_of, who_reads_a_message
from pse_reporting.web.answers.forms import HandlersAnswersForm
from pse_reporting.web.events.event_context import reports_context
from pse_reporting.web.events.forms import TagsForm, regrading_reason_field
from pse_reporting.web.events.refusals import latest_if_refused
from pse_reporting.web.people.forms import leave_to_each_person
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history


class TriageForm(TagsForm, HandlersAnswersForm):
    harm = forms.ChoiceField(choices=Harm.choices, widget=forms.RadioSelect, required=False)
    reason = regrading_reason_field()
    message = TextField(label="To the reporter", rows=2, required=False)

    def __init__(self, user: User, event: Event, *args: Any) -> None:
        shown_ids = [term.pk for term in tags_to_triage(event)]
        initial = {
            **self.showing(shown_ids),
            "harm": event.harm,
            "message": first_thanks(event.report),
            "version": event.version,
        }
        super().__init__(*args, initial=initial)
        self.fields["message"].help_text = who_reads_a_message(user, event)
        leave_to_each_person(self.fields["harm"], event)

        unshown_ids = set(event.term_ids()) - set(shown_ids)
        self.ask_about(
            event, term_ids=[*self["terms"].value(), *unshown_ids], harm=self["harm"].value() or ""
        )

    def first_look(self) -> FirstLook:
        pressed = self.data.get("then", "")
        return FirstLook(
            then=Then(pressed) if pressed in set(Then) else None,
            harm=self.cleaned_data["harm"],
            reason=self.cleaned_data["reason"],
            message=self.cleaned_data["message"],
            add_terms=self.added_terms(),
            remove_terms=self.removed_terms(),
            answers=self.answers,
        )


@needs(Permission.READ_EVENTS)
def triage(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    events = with_details(visible_to(user, uncounted=True)).select_related("reading")
    event = get_object_or_404(events, pk=pk)
    if not event.is_standing and request.method != "POST":
        return redirect("event", pk)
    if only_advises(user, scope_of(user), event) and request.method != "POST":
        return redirect("event", pk)
    form = TriageForm(user, event, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.editing(event):
            return _clear_and_go_on(request, user, event, form)
        event = events.get(pk=pk)  # The refused step has left its changes on the other copy.
    chosen_ids = form["terms"].value()
    context = {
        "form": form,
        "offers": [offer for offer in offers_for(event) if offer.term.pk not in chosen_ids],
        "picker_url": form.fields["terms"].widget.url("terms"),
        "history": latest_if_refused(form, partial(event_history, user, event)),
        "waiting": inbox_of(user).count(),
        **reports_context(user, event),
    }
    return render(request, "inbox/triage.html", context)


def _clear_and_go_on(request: HttpRequest, user: User, event: Event, form: TriageForm) -> HttpResponse:
    next_id = id_of_next_in_inbox(user, event)  # This is asked first, while the event has its place.
    triage_event(user=user, event=event, look=form.first_look(), version=form.cleaned_data["version"])
    state = f"{event} is {event.get_status_display().lower()}."
    messages.success(request, f"{state} {still_owed_in_words(event)}".strip())
    if next_id:
        return redirect("triage", next_id)
    return redirect("inbox")
