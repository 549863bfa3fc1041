"""The pages that add, correct and remove a person, and that list a patient's other events."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.models import Event, Person
from pse_reporting.events.people.queries import other_events_of, person_in_words
from pse_reporting.events.queries import newest_first, require_oversight, scope_of
from pse_reporting.reviews.triage.actions import add_person, correct_person, remove_person
from pse_reporting.web.events.refusals import latest_if_refused
from pse_reporting.web.events.table import sorted_page
from pse_reporting.web.people.forms import PersonForm, RemovalForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history
from pse_reporting.web.shared.opened_events import event_or_404

_EVENTS_A_PAGE = 25


@needs(Permission.READ_EVENTS)
def new_person(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = event_or_404(user, pk)
    form = PersonForm(Person(event=event), posted(request), is_officer=scope_of(user).oversees(event))
    if form.is_valid():
        with form.showing_errors(), form.editing(event):
            chosen = form.cleaned_data
            add_person(
                user=user,
                event=event,
                details=form.details(),
                reason=chosen["reason"],
                version=chosen["version"],
            )
            messages.success(request, "The person is added.")
            return redirect(_way_back(request, event))
    return _draw(request, user, event, form, title="Add a person", verb="Add them")


@needs(Permission.READ_EVENTS)
def edit_person(request: HttpRequest, user: User, pk: int, person_pk: int) -> HttpResponse:
    event = event_or_404(user, pk)
    person = get_object_or_404(event.people, pk=person_pk)
    is_officer = scope_of(user).oversees(event)
    form = PersonForm(person, posted(request), is_officer=is_officer)
    if form.is_valid():
        with form.showing_errors(), form.editing(event):
            chosen = form.cleaned_data
            changed = correct_person(
                user=user,
                person=person,
                changes=form.details(),
                reason=chosen["reason"],
                version=chosen["version"],
            )
            if not changed:
                raise NothingChangedError
            messages.success(request, "Saved.")
            return redirect(_way_back(request, event))
    removable = person if is_officer and event.people.count() > 1 else None
    return _draw(request, user, event, form, title="Correct a person's details", removable=removable)


@needs(Permission.REVIEW)
def remove(request: HttpRequest, user: User, pk: int, person_pk: int) -> HttpResponse:
    event = event_or_404(user, pk)
    require_oversight(user, event)
    person = get_object_or_404(event.people, pk=person_pk)
    form = RemovalForm(posted(request), initial={"version": event.version})
    if form.is_valid():
        with form.showing_errors(), form.editing(event):
            remove_person(officer=user, person=person, **form.cleaned_data)
            messages.success(request, "The person is removed.")
            return redirect(_way_back(request, event))
    return _draw(
        request, user, event, form, title="Remove a person", verb="Remove them", who=person_in_words(person)
    )


@needs(Permission.REVIEW)
def patients_events(request: HttpRequest, user: User, pk: int, person_pk: int) -> HttpResponse:
    event = event_or_404(user, pk)
    patient = get_object_or_404(event.people, pk=person_pk)
    page = sorted_page(request, newest_first(other_events_of(user, patient)), _EVENTS_A_PAGE)
    return render(request, "people/other_events.html", {"event": event, "patient": patient, "page": page})


def _way_back(request: HttpRequest, event: Event) -> str:
    return reverse("triage" if "triage" in request.GET else "event", args=[event.pk])


def _draw(
    request: HttpRequest, user: User, event: Event, form: PersonForm | RemovalForm, **context: object
) -> HttpResponse:
    context["form"] = form
    context["event"] = event
    context["way_back"] = _way_back(request, event)
    context["history"] = latest_if_refused(form, partial(event_history, user, event))
    return render(request, "people/form.html", context)
