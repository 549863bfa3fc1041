"""The events that an address asks for, and the form that filters them."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.queries import uncounted_events, units_in_scope, visible_to
from pse_reporting.insights.queries import MARK_FILTERS, MarkFilter
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.queries import expired
from pse_reporting.reviews.corrective_actions.queries import reviewed_actions, should_prevent
from pse_reporting.taxonomy.models import Regrouping
from pse_reporting.web.shared.fields import DateInput, offer_units
from pse_reporting.web.shared.picker import TermPicker
from pse_reporting.web.shared.requests import as_id


@dataclass(frozen=True)
class Mark:
    """A filter that came with a link from a chart, and has no field on the form."""

    name: str
    value: str
    description: str


def filtered(
    request: HttpRequest, user: User, events: QuerySet[Event], prefix: str | None = None
) -> tuple[QuerySet[Event], dict[str, Any]]:
    """The events that the address asks for, and the context of `events/filters.html`."""
    filters = MarkFilter(request.GET, events, request=request, prefix=prefix)
    _fit_for_a_page(filters.form, user)
    events = filters.qs if filters.is_valid() else events.none()
    chosen = filters.form.cleaned_data
    has_a_filter = any(value for name, value in chosen.items() if name != "q")
    is_picking_terms = bool(request.GET.get("terms-do"))
    context = {
        "form": filters.form,
        "is_narrowed": has_a_filter or bool(filters.errors) or is_picking_terms,
        "marks": _marks(request, chosen),
        "regroupings": Regrouping.objects.filter(affects__in=chosen.get("terms") or []).distinct(),
    }
    if "prevented_by" in request.GET:
        corrective_action = get_object_or_404(reviewed_actions(user), pk=as_id(request.GET["prevented_by"]))
        context["action"] = corrective_action
        events = should_prevent(corrective_action, events)
    return events, context


def listed(request: HttpRequest, user: User) -> tuple[QuerySet[Event], dict[str, Any]]:
    """As `filtered`, for whichever of the lists of events the address names."""
    if "expiring" in request.GET:
        events = visible_to(user, uncounted=True) & expired(Retention.current())
    elif "uncounted" in request.GET:
        events = uncounted_events(user)
    else:
        events = visible_to(user)
    return filtered(request, user, events)


def _fit_for_a_page(form: forms.Form, user: User) -> None:
    """The filters are declared for the API, with plain widgets."""
    form.fields["since"].widget = DateInput()
    form.fields["until"].widget = DateInput()
    form.fields["untagged"].widget = forms.CheckboxInput()
    terms = form.fields["terms"]
    terms.widget = TermPicker()
    terms.label = "About"
    terms.help_text = ""
    offer_units(form.fields["unit"], units_in_scope(user), "Any")


def _marks(request: HttpRequest, chosen: dict[str, Any]) -> list[Mark]:
    marks = []
    for name, description in MARK_FILTERS.items():
        if chosen.get(name):
            marks.append(Mark(name, request.GET.get(name, ""), description))
    return marks
