"""The event list, an event's page, and correcting its tags."""

from itertools import groupby

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.models import Source
from pse_reporting.events.queries import EventFilter, newest_first, with_details
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import editable_lessons, overseen_by, reporter_name, scope_of, visible_to
from pse_reporting.matching.models import Neighbour
from pse_reporting.matching.suggestions import offers_for
from pse_reporting.taxonomy.models import Regrouping
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.access import needs
from pse_reporting.web.forms import DateInput, Form, offer_units, posted
from pse_reporting.web.picker import TermPicker, TermsField, as_id
from pse_reporting.web.similar import similar_context, units_in_scope

EVENTS_A_PAGE = 25


@needs(Permission.READ_EVENTS)
def event_list(request: HttpRequest, user: User) -> HttpResponse:
    visible = visible_to(user)
    filters = EventFilter(request.GET, visible)
    fields = filters.form.fields
    fields["since"].widget, fields["until"].widget = DateInput(), DateInput()
    fields["untagged"].widget = forms.CheckboxInput()
    fields["terms"].widget, fields["terms"].help_text, fields["terms"].label = TermPicker(), "", "About"
    offer_units(fields["unit"], units_in_scope(user), "Any")
    events = filters.qs if filters.is_valid() else visible.none()
    seen_before = Exists(Neighbour.objects.filter(event=OuterRef("pk"), other__in=visible))
    page = Paginator(newest_first(with_details(events)), EVENTS_A_PAGE).get_page(request.GET.get("page"))
    terms = catalogue()
    repeats = set(
        visible.filter(seen_before, pk__in=[event.pk for event in page]).values_list("pk", flat=True)
    )
    rows = [
        (
            event,
            [t for t in map(terms.terms.__getitem__, event.term_ids()) if t.axis in terms.reporter_axes()],
        )
        for event in page
    ]
    chosen = filters.form.cleaned_data
    context = {
        "form": filters.form,
        "page": page,
        "rows": rows,
        "repeats": repeats,
        "is_narrowed": any(value for name, value in chosen.items() if name != "q")
        or bool(filters.errors or request.GET.get("terms-do")),
        "regroupings": Regrouping.objects.filter(affects__in=chosen.get("terms") or []).distinct(),
    }
    return render(request, "events/list.html", context)


@needs(Permission.READ_EVENTS)
def event_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(with_details(visible_to(user)).select_related("reading"), pk=pk)
    scope = scope_of(user)
    annotations = list(event.annotations.select_related("term__axis", "added_by", "removed_by"))
    current = sorted((a.term for a in annotations if not a.removed_at), key=lambda term: term.axis_id)
    corrections = [(a.added_at, a.added_by, "added", a.term) for a in annotations if a.added_at]
    corrections += [(a.removed_at, a.removed_by, "removed", a.term) for a in annotations if a.removed_at]
    context = {
        "event": event,
        "reports": [(report, reporter_name(scope, report)) for report in event.reports.all()],
        "oversees": scope.oversees(event),
        "tags": [(axis, list(terms)) for axis, terms in groupby(current, lambda term: term.axis)],
        "first_tags": [a.term for a in annotations if a.source in (Source.REPORTER, Source.IMPORT)],
        "corrections": sorted(corrections, key=lambda correction: correction[0]),
        "offers": offers_for(event) if scope.oversees(event) else [],
        "drafts": editable_lessons(user).filter(events=event, published_on=None),
    }
    return render(request, "events/event.html", context | similar_context(request, user, event))


class TagsForm(Form):
    terms = TermsField(label="Tags")
    before = forms.CharField(widget=forms.HiddenInput, required=False)


@needs(Permission.REVIEW)
def edit_tags(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(with_details(overseen_by(user)), pk=pk)
    term_ids = event.term_ids()
    form = TagsForm(posted(request), initial={"terms": term_ids, "before": " ".join(map(str, term_ids))})
    if form.is_valid():
        known, after = catalogue().terms, form.cleaned_data["terms"]
        before = [known[pk] for pk in map(as_id, form.cleaned_data["before"].split()) if pk in known]
        with form.showing_errors():
            retag_event(
                officer=user,
                event=event,
                add=[term for term in after if term not in before],
                remove=[term for term in before if term not in after],
            )
            messages.success(request, "Tags saved.")
            return redirect("event", event.pk)
    return render(request, "events/tags.html", {"event": event, "form": form})
