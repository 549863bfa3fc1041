"""The "Other" workbench."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from ontology import AxisKind
from ontology.graph import MAX_LABEL_LENGTH
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.insights.other import Group, other_groups, unsorted_events
from pse_reporting.insights.retagging import (
    retag_group,
    retag_with_new_term,
    retaggings_visible_to,
    undo_retagging,
)
from pse_reporting.limits import EVENTS_A_RETAGGING
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.access import needs
from pse_reporting.web.forms import Form, posted
from pse_reporting.web.picker import TermsField, as_id


class RetagForm(Form):
    terms = TermsField(label="A term that exists", most=1)
    label = forms.CharField(
        label="Or a new term",
        help_text="Curators read this, so name nobody. The events get it when the draft is published.",
        max_length=MAX_LABEL_LENGTH,
        required=False,
    )
    parents = TermsField(label="The new term goes under", most=1)
    events = forms.TypedMultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        coerce=int,
        error_messages={"required": "Tick at least one event."},
    )

    def clean(self) -> None:
        if bool(self.cleaned_data.get("terms")) == bool(self.cleaned_data.get("label")):
            raise ValidationError("Either choose a term or name a new one.")


@needs(Permission.REVIEW)
def workbench(request: HttpRequest, user: User) -> HttpResponse:
    if "undo" in request.POST:
        retagging = get_object_or_404(retaggings_visible_to(user), pk=as_id(request.POST["undo"]))
        undo_retagging(officer=user, retagging=retagging)
        messages.success(request, "Undone.")
        return redirect("other")
    page = Paginator(other_groups(user), 6).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [
            (group, f"{reverse('retag-group')}?{urlencode({'event': group.event_ids}, doseq=True)}")
            for group in page
        ],
        "unsorted": unsorted_events(user).count(),
        "retaggings": retaggings_visible_to(user)[:10],
    }
    return render(request, "insights/other.html", context)


@needs(Permission.REVIEW)
def retag(request: HttpRequest, user: User) -> HttpResponse:
    group = Group(user, list(dict.fromkeys(map(as_id, request.GET.getlist("event"))))[:EVENTS_A_RETAGGING])
    proposal = group.proposal
    initial = {
        "terms": [proposal.term] if proposal.term else [],
        "label": proposal.label,
        "parents": [proposal.parent] if proposal.parent else [],
        "events": group.event_ids,
    }
    form = RetagForm(posted(request), initial=initial)
    ticks: Any = form.fields["events"]
    ticks.choices = [(event.pk, event.narrative[:300] or event.reference) for event in group.events]
    for name in ("terms", "parents"):
        form.fields[name].widget.axes = catalogue().axes_of_kind(AxisKind.SUBJECT)
    if form.is_valid():
        chosen = form.cleaned_data
        events = [event for event in group.events if event.pk in chosen["events"]]
        with form.showing_errors():
            if chosen["terms"]:
                retag_group(officer=user, events=events, term=chosen["terms"][0])
            else:
                parent = next(iter(chosen["parents"]), None)
                retag_with_new_term(officer=user, events=events, label=chosen["label"], parent=parent)
            messages.success(
                request, "Retagged." if chosen["terms"] else "The term is in the curator's draft."
            )
            return redirect("other")
    return render(request, "forms/page.html", {"form": form, "title": "Retag the group", "verb": "Retag"})
