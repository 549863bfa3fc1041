"""The inbox, and clearing an event on one screen."""

from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission
from pse_reporting.audit import editing
from pse_reporting.events.conversation import tell_reporters
from pse_reporting.events.filing import take_by_phone
from pse_reporting.events.models import Event, Harm, Status
from pse_reporting.events.queries import with_details
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.matching.suggestions import offers_for
from pse_reporting.reviews.effects import recurrences
from pse_reporting.reviews.models import Deadline
from pse_reporting.reviews.routing import inbox_of, open_events
from pse_reporting.reviews.triage import acknowledge_alert, save_filter, set_aside, update_event
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.access import needs
from pse_reporting.web.events import account_context, filtered
from pse_reporting.web.forms import Form, TextField, VersionedForm, as_uuid, posted, reviewers
from pse_reporting.web.history import history_of
from pse_reporting.web.picker import TermsField, as_id
from pse_reporting.web.report_form import ReportForm

THANKS = "Thank you for reporting this. We have read it, and it will count in our watch for patterns."


class BulkForm(Form):
    assignee = forms.ModelChoiceField(reviewers(), label="Assign to", empty_label="Nobody", required=False)
    reason = forms.CharField(label="Reason for setting aside", max_length=500, required=False)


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
        "rows": [(event, again[event.pk]) for event in page],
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
            user.saved_filters.filter(pk=as_id(target)).delete()
        else:
            _act_on_many(request, user, verb)
    except ValidationError:
        messages.error(request, "Give the filter a name of at most 60 characters.")


def _act_on_many(request: HttpRequest, user: User, verb: str) -> None:
    form = BulkForm(request.POST)
    if not form.is_valid() or verb not in ("assign", "hand-over", "close", "set-aside"):
        raise BadRequest
    versions = {
        as_id(pk): as_id(version)
        for pk, _, version in (v.partition(":") for v in request.POST.getlist("event"))
    }
    done = 0
    for event in visible_to(user).filter(pk__in=versions).order_by("pk"):
        try:
            _act_on_one(user, event, versions[event.pk], verb, form.cleaned_data)
            done += 1
        except ValidationError as error:
            messages.error(request, f"{event} is unchanged. {' '.join(error.messages)}")
        except PermissionDenied:
            messages.error(request, f"{event} is unchanged. Only a safety officer can do that.")
    messages.success(request, f"Done for {done} of {len(versions)} ticked events.")


@transaction.atomic
def _act_on_one(user: User, event: Event, version: int, verb: str, chosen: dict[str, Any]) -> None:
    if verb == "set-aside":
        if not chosen["reason"]:
            raise ValidationError("Give a reason.")
        return set_aside(officer=user, event=event, reason=chosen["reason"])
    changes: dict[str, dict[str, Any]] = {
        "assign": {"assignee": chosen["assignee"]},
        "hand-over": {"status": Status.WITH_MANAGER, "assignee": None},
        "close": {"status": Status.CLOSED},
    }
    update_event(user=user, event=event, changes=changes[verb], version=version)
    if verb == "close":
        tell_reporters(author=user, event=event, text=THANKS)
    return None


class TriageForm(VersionedForm):
    terms = TermsField(label="Tags")
    harm = forms.ChoiceField(choices=Harm.choices, widget=forms.RadioSelect, required=False)
    reason = forms.CharField(
        label="If you change the harm, why?",
        help_text="The reporter sees this.",
        max_length=2_000,
        required=False,
    )
    message = TextField(label="To the reporter", rows=2, required=False)
    before = forms.CharField(widget=forms.HiddenInput, required=False)


@needs(Permission.READ_EVENTS)
def triage(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(with_details(visible_to(user, uncounted=True)).select_related("reading"), pk=pk)
    if not event.is_counted and request.method != "POST":
        return redirect("event", pk)
    terms = catalogue()
    own = [term_id for term_id in event.term_ids() if terms.terms[term_id].axis.kind != "unit"]
    is_first_look = event.status == Status.NEW and not event.triaged_on and event.report.identity
    initial = {"terms": own, "before": " ".join(map(str, own)), "harm": event.harm, "version": event.version}
    form = TriageForm(posted(request), initial=initial | {"message": THANKS if is_first_look else ""})
    if form.is_valid():
        following = _next_in_inbox(user, event)
        with form.showing_errors(), form.editing(event):
            _clear(user, event, form.cleaned_data, request.POST.get("then", ""))
            messages.success(request, f"{event} is {event.get_status_display().lower()}.")
            return redirect("triage", following) if following else redirect("inbox")
        event = with_details(Event.objects.all()).get(pk=pk)
    context = {
        "form": form,
        "offers": [offer for offer in offers_for(event) if offer.term.pk not in form["terms"].value()],
        "picker_url": form.fields["terms"].widget.url("terms"),
        "history": history_of(event)[:3] if form.non_field_errors() else [],
        "waiting": inbox_of(user).count(),
    }
    return render(request, "inbox/triage.html", context | account_context(user, event))


def _next_in_inbox(user: User, event: Event) -> int | None:
    waiting = list(inbox_of(user).values_list("pk", flat=True)[:500])
    after = waiting[waiting.index(event.pk) + 1 :] if event.pk in waiting else waiting
    return after[0] if after else None


@transaction.atomic
def _clear(user: User, event: Event, chosen: dict[str, Any], then: str) -> None:
    if not event.is_counted:
        raise ValidationError(
            "Someone has just linked this report or set it aside. Nothing was saved or sent."
        )
    editing.claim(event, chosen["version"])
    known = catalogue().terms
    before = {known[pk] for pk in map(as_id, chosen["before"].split()) if pk in known}
    retag_event(
        user=user,
        event=event,
        add=[t for t in chosen["terms"] if t not in before],
        remove=before - set(chosen["terms"]),
    )
    outcomes: dict[str, dict[str, Any]] = {
        "close": {"status": Status.CLOSED},
        "hand-over": {"status": Status.WITH_MANAGER, "assignee": None},
        "keep": {"assignee": user},
    }
    changes = {"harm": chosen["harm"] or event.harm} | outcomes.get(then, {})
    update_event(user=user, event=event, changes=changes, reason=chosen["reason"])
    if chosen["message"]:
        tell_reporters(author=user, event=event, text=chosen["message"])
    if hasattr(event, "alert") and scope_of(user).oversees(event):
        acknowledge_alert(officer=user, event=event)


class PhonedInForm(ReportForm):
    key = forms.CharField(widget=forms.HiddenInput, initial=uuid4, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["identity"].label = "Who may know the caller's name?"
        self.fields["name"].label, self.fields["name"].help_text = "The caller's name", ""


@needs(Permission.REVIEW)
def phoned_in(request: HttpRequest, user: User) -> HttpResponse:
    form = PhonedInForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            receipt = take_by_phone(officer=user, key=as_uuid(form.cleaned_data.pop("key")), **form.filing())
            return render(request, "inbox/phoned_in.html", {"receipt": receipt})
    return render(
        request,
        "forms/page.html",
        {"form": form, "title": "File a phoned-in report", "verb": "File the report"},
    )
