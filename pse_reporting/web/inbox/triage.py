"""The triage screen, which clears one event and opens the next."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event, Harm
from pse_reporting.events.queries import first_thanks, visible_to, with_details
from pse_reporting.matching.text.queries import offers_for
from pse_reporting.reviews.duties.queries import still_owed_in_words
from pse_reporting.reviews.triage.actions import FirstLook, Then, triage_event
from pse_reporting.reviews.triage.queries import inbox_of, who_reads_a_message
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.events.event_context import reports_context
from pse_reporting.web.events.steps.updating import REASON_HELP
from pse_reporting.web.shared.fields import TextField
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history
from pse_reporting.web.shared.picker import TermsField, as_id
from pse_reporting.web.shared.stale_forms import VersionedForm


@needs(Permission.READ_EVENTS)
def triage(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(with_details(visible_to(user, uncounted=True)).select_related("reading"), pk=pk)
    if not event.is_counted and request.method != "POST":
        return redirect("event", pk)
    terms = catalogue()
    own = [term_id for term_id in event.term_ids() if terms.terms[term_id].axis.kind != "unit"]
    initial = {"terms": own, "before": " ".join(map(str, own)), "harm": event.harm, "version": event.version}
    form = TriageForm(posted(request), initial=initial | {"message": first_thanks(event.report)})
    form.fields["message"].help_text = who_reads_a_message(user, event)
    if form.is_valid():
        following = _next_in_inbox(user, event)
        with form.showing_errors(), form.editing(event):
            triage_event(user=user, event=event, look=form.first_look(), version=form.cleaned_data["version"])
            state = f"{event} is {event.get_status_display().lower()}."
            messages.success(request, f"{state} {still_owed_in_words(event)}".strip())
            return redirect("triage", following) if following else redirect("inbox")
        event = with_details(Event.objects.all()).get(pk=pk)
    context = {
        "form": form,
        "offers": [offer for offer in offers_for(event) if offer.term.pk not in form["terms"].value()],
        "picker_url": form.fields["terms"].widget.url("terms"),
        "history": event_history(user, event)[:3] if form.non_field_errors() else [],
        "waiting": inbox_of(user).count(),
    }
    return render(request, "inbox/triage.html", context | reports_context(user, event))


def _next_in_inbox(user: User, event: Event) -> int | None:
    waiting = list(inbox_of(user).values_list("pk", flat=True)[:500])
    after = waiting[waiting.index(event.pk) + 1 :] if event.pk in waiting else waiting
    return after[0] if after else None


class TriageForm(VersionedForm):
    terms = TermsField(label="Tags")
    harm = forms.ChoiceField(choices=Harm.choices, widget=forms.RadioSelect, required=False)
    reason = forms.CharField(
        label="If you change the harm, why?",
        help_text=REASON_HELP,
        max_length=2_000,
        required=False,
    )
    message = TextField(label="To the reporter", rows=2, required=False)
    before = forms.CharField(widget=forms.HiddenInput, required=False)

    def first_look(self) -> FirstLook:
        chosen = self.cleaned_data
        known = catalogue().terms
        shown = {known[pk] for pk in map(as_id, chosen["before"].split()) if pk in known}
        pressed = self.data.get("then", "")
        return FirstLook(
            then=Then(pressed) if pressed in set(Then) else None,
            harm=chosen["harm"],
            reason=chosen["reason"],
            message=chosen["message"],
            add_terms=[term for term in chosen["terms"] if term not in shown],
            remove_terms=shown - set(chosen["terms"]),
        )
