"""The inbox, and clearing an event on one screen."""

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.actions import take_by_phone
from pse_reporting.events.models import Event
from pse_reporting.events.queries import first_thanks, visible_to, with_details
from pse_reporting.matching.text.queries import offers_for
from pse_reporting.reviews.corrective_actions.queries import recurrences
from pse_reporting.reviews.duties.queries import owed_duties, still_owed_in_words
from pse_reporting.reviews.models import Deadline
from pse_reporting.reviews.triage.actions import (
    BulkStep,
    forget_filter,
    save_filter,
    step_for_each,
    triage_event,
)
from pse_reporting.reviews.triage.queries import (
    awaits_acknowledgement,
    inbox_of,
    open_events,
    who_reads_a_message,
)
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.events.filters import filtered
from pse_reporting.web.events.views import reports_context
from pse_reporting.web.inbox.forms import BulkForm, PhonedInForm, TriageForm
from pse_reporting.web.shared.forms import as_uuid, posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history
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


@needs(Permission.REVIEW)
def phoned_in(request: HttpRequest, user: User) -> HttpResponse:
    form = PhonedInForm(posted(request))
    if form.is_valid():
        with form.showing_errors():
            receipt = take_by_phone(officer=user, key=as_uuid(form.cleaned_data.pop("key")), **form.filing())
            return render(request, "inbox/phoned_in.html", {"receipt": receipt})
    return render(
        request,
        "shared/forms/page.html",
        {"form": form, "title": "File a phoned-in report", "verb": "File the report"},
    )
