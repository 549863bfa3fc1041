"""The event list, an event's page, and correcting its tags."""

from itertools import groupby

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.actions import retag_event
from pse_reporting.events.models import Source
from pse_reporting.events.queries import editable_lessons, newest_first, scope_of, visible_to, with_details
from pse_reporting.matching.models import Neighbour
from pse_reporting.matching.text.queries import offers_for
from pse_reporting.reviews.duties.queries import deadlines_of
from pse_reporting.reviews.investigations.queries import reviews_visible_to
from pse_reporting.reviews.triage.queries import is_kept_from_managers
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.events.event_context import reports_context
from pse_reporting.web.events.filters import listed
from pse_reporting.web.events.forms import TagsForm
from pse_reporting.web.insights.questions.search_boxes import answer_if_asked
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history
from pse_reporting.web.shared.outcomes import say_what_was_done
from pse_reporting.web.shared.picker import as_id
from pse_reporting.web.similar_cases.views import similar_context

EVENTS_A_PAGE = 25


@needs(Permission.READ_EVENTS)
def event_list(request: HttpRequest, user: User) -> HttpResponse:
    if answer := answer_if_asked(request):
        return answer
    events, context = listed(request, user)
    page = Paginator(newest_first(with_details(events)), EVENTS_A_PAGE).get_page(request.GET.get("page"))
    precedents = Neighbour.objects.filter(event__in=list(page), other__in=visible_to(user))
    terms = catalogue()
    asked = terms.reporter_axes()
    rows = [
        (event, [t for t in map(terms.terms.__getitem__, event.term_ids()) if t.axis in asked])
        for event in page
    ]
    context |= {"page": page, "rows": rows, "repeats": set(precedents.values_list("event", flat=True))}
    return render(request, "events/list.html", context)


@needs(Permission.READ_EVENTS)
def event_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    events = with_details(visible_to(user, uncounted=True)).select_related("reading", "assignee", "alert")
    event, terms = get_object_or_404(events, pk=pk), catalogue().terms
    current = sorted((terms[term_id] for term_id in event.term_ids()), key=lambda term: term.axis_id)
    context = {
        "tags": [(axis, list(own)) for axis, own in groupby(current, lambda term: term.axis)],
        "first_tags": [
            terms[a.term_id] for a in event.annotations.all() if a.source in (Source.REPORTER, Source.IMPORT)
        ],
        "offers": offers_for(event) if scope_of(user).oversees(event) else [],
        "drafts": editable_lessons(user).filter(events=event, published_on=None),
        "deadlines": deadlines_of(event),
        "is_kept_from_managers": is_kept_from_managers(event),
        "notes": event.notes.select_related("author"),
        "reviews": reviews_visible_to(user).filter(events=event),
        "history": event_history(user, event),
    }
    return render(
        request,
        "events/event.html",
        context | reports_context(user, event) | similar_context(request, user, event),
    )


@needs(Permission.READ_EVENTS)
def edit_tags(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(with_details(visible_to(user, uncounted=True)), pk=pk)
    term_ids = event.term_ids()
    form = TagsForm(posted(request), initial={"terms": term_ids, "before": " ".join(map(str, term_ids))})
    if form.is_valid():
        known, after = catalogue().terms, form.cleaned_data["terms"]
        before = [known[pk] for pk in map(as_id, form.cleaned_data["before"].split()) if pk in known]
        with form.showing_errors():
            changed = retag_event(
                user=user,
                event=event,
                add=[term for term in after if term not in before],
                remove=[term for term in before if term not in after],
            )
            say_what_was_done(request, "Tags saved." if changed else None)
            return redirect("event", event.pk)
    return render(request, "events/tags.html", {"event": event, "form": form})
