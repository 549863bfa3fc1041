"""The triage screen, which clears one event and opens the next."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event, Harm, Note
from pse_reporting.events.queries import first_thanks, scope_of, tags_to_triage
from pse_reporting.matching.search.queries import leading_cases
from pse_reporting.matching.text.queries import offers_for
from pse_reporting.remembering import remembering
from pse_reporting.reviews.corrective_actions.queries import follow_ups
from pse_reporting.reviews.duties.queries import still_owed_in_words
from pse_reporting.reviews.routes.queries import only_advises
from pse_reporting.reviews.triage.actions import FirstLook, Then, triage_event
from pse_reporting.reviews.triage.queries import (
    NextSteps,
    OpenedEvent,
    id_of_next_in_inbox,
    inbox_of,
    next_steps,
    owed_by,
    who_reads_a_message,
)
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.answers.forms import HandlersAnswersForm
from pse_reporting.web.events.event_context import opened_or_404, reports_context
from pse_reporting.web.events.forms import TagsForm, regrading_reason_field
from pse_reporting.web.events.refusals import latest_if_refused
from pse_reporting.web.people.forms import leave_to_each_person
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history
from pse_reporting.web.shared.requests import is_htmx

_BUTTONS = {
    Then.CLOSE: "Close, and next",
    Then.HAND_OVER: "Hand to the manager",
    Then.KEEP: "Keep it open with me",
    Then.PASS_UP: "Pass to a safety officer",
    Then.RESPOND: "Take it, and choose the response",
    Then.SAVE: "Save, and next",
}
_CLOSING_NO_LONGER_FITS = (
    "With these changes, the event needs more than closing. Nothing was saved. Choose the next step again."
)


class TriageForm(TagsForm, HandlersAnswersForm):
    harm = forms.ChoiceField(choices=Harm.choices, widget=forms.RadioSelect, required=False)
    reason = regrading_reason_field()
    finding = TextField(
        label="What did you find?",
        help_text="An internal note, which the reporter never sees.",
        rows=2,
        required=False,
        validators=Note._meta.get_field("text").validators,
    )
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
        self.steps = self._steps_that_fit(user, event, shown_ids)

    def _steps_that_fit(self, user: User, event: Event, shown_ids: list[int]) -> NextSteps:
        known = catalogue().terms
        added_ids = set(self["terms"].value()) - set(shown_ids)
        added_terms = [known[term_id] for term_id in sorted(added_ids) if term_id in known]
        harm = self["harm"].value()
        return next_steps(user, event, harm=harm if harm in Harm.values else "", added_terms=added_terms)

    def clean(self) -> None:
        """The main button may be pressed before it has followed a new grade, or with no script to move it."""
        super().clean()
        closes_as_usual = self.data.get("then") == self.data.get("main") == Then.CLOSE
        if closes_as_usual and Then.CLOSE in self.steps.others:
            self.add_error(None, _CLOSING_NO_LONGER_FITS)

    def answers_to_confirm(self) -> int:
        """They were read from the report, and may be out of sight when a button saves them."""
        return sum(asked.is_likely for asked in self.asked)

    def main_button(self) -> tuple[Then, str]:
        return self.steps.main, _BUTTONS[self.steps.main]

    def other_buttons(self) -> list[tuple[Then, str]]:
        return [(step, _BUTTONS[step]) for step in self.steps.others]

    def first_look(self) -> FirstLook:
        pressed = self.data.get("then", "")
        return FirstLook(
            then=Then(pressed) if pressed in set(Then) else None,
            harm=self.cleaned_data["harm"],
            reason=self.cleaned_data["reason"],
            message=self.cleaned_data["message"],
            finding=self.cleaned_data["finding"],
            add_terms=self.added_terms(),
            remove_terms=self.removed_terms(),
            answers=self.answers,
        )


@needs(Permission.READ_EVENTS)
def triage(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    opened = opened_or_404(user, pk)
    event = opened.event
    if not event.is_standing and request.method != "POST":
        return redirect("event", pk)
    if only_advises(user, scope_of(user), event) and request.method != "POST":
        return redirect("event", pk)
    form = TriageForm(user, event, posted(request))
    if form.is_valid():
        with form.showing_errors(), form.editing(event):
            return _clear_and_go_on(request, user, event, form)
        opened = opened_or_404(user, pk)  # The refused step has left its changes on the other copy.
    return _draw(request, user, opened, form)


@remembering()
def _draw(request: HttpRequest, user: User, opened: OpenedEvent, form: TriageForm) -> HttpResponse:
    event = opened.event
    chosen_ids = form["terms"].value()
    context = {
        "form": form,
        "offers": [offer for offer in offers_for(event) if offer.term.pk not in chosen_ids],
        "picker_url": form.fields["terms"].widget.url("terms"),
        "history": latest_if_refused(form, partial(event_history, user, event)),
        "event": event,
    }
    if is_htmx(request) and form.is_unchecked:
        return render(request, "inbox/triage/decision.html", context)
    return render(request, "inbox/triage/triage.html", {**context, **_what_to_read(user, opened)})


def _what_to_read(user: User, opened: OpenedEvent) -> dict[str, Any]:
    event = opened.event
    precedents = leading_cases(user, event)
    return {
        **reports_context(user, opened),
        "precedents": precedents,
        "follow_ups": follow_ups(user, [case.event for case in precedents]),
        "owed": owed_by([event]),
        "notes": opened.notes(),
        "waiting": inbox_of(user).count(),
        "today": today(),
    }


def _clear_and_go_on(request: HttpRequest, user: User, event: Event, form: TriageForm) -> HttpResponse:
    next_id = id_of_next_in_inbox(user, event)  # This is asked first, while the event has its place.
    look = form.first_look()
    triage_event(user=user, event=event, look=look, version=form.cleaned_data["version"])
    state = f"{event} is {event.get_status_display().lower()}."
    messages.success(request, f"{state} {still_owed_in_words(event)}".strip())
    if look.then == Then.RESPOND:
        return redirect(reverse("event-step", args=[event.pk, "response"], query={"tab": "handling"}))
    if next_id:
        return redirect("triage", next_id)
    return redirect("inbox")
