"""The events that an address asks for."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.queries import units_in_scope, visible_to
from pse_reporting.insights.queries import MARK_FILTERS, MarkFilter
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.queries import expired
from pse_reporting.reviews.corrective_actions.queries import reviewed_actions, should_prevent
from pse_reporting.taxonomy.models import Regrouping
from pse_reporting.web.shared.fields import DateInput, offer_units
from pse_reporting.web.shared.picker import TermPicker, as_id


def filtered(
    request: HttpRequest, user: User, events: QuerySet[Event], prefix: str | None = None
) -> tuple[QuerySet[Event], dict[str, Any]]:
    """The events that the address asks for, and what the filter form needs."""
    filters = MarkFilter(request.GET, events, request=request, prefix=prefix)
    fields = filters.form.fields
    fields["since"].widget, fields["until"].widget = DateInput(), DateInput()
    fields["untagged"].widget = forms.CheckboxInput()
    fields["terms"].widget, fields["terms"].help_text, fields["terms"].label = TermPicker(), "", "About"
    offer_units(fields["unit"], units_in_scope(user), "Any")
    events = filters.qs if filters.is_valid() else events.none()
    chosen = filters.form.cleaned_data
    context = {
        "form": filters.form,
        "is_narrowed": any(value for name, value in chosen.items() if name != "q")
        or bool(filters.errors or request.GET.get("terms-do")),
        "marks": [
            (name, request.GET.get(name), text) for name, text in MARK_FILTERS.items() if chosen.get(name)
        ],
        "regroupings": Regrouping.objects.filter(affects__in=chosen.get("terms") or []).distinct(),
    }
    if "prevented_by" in request.GET:
        context["action"] = get_object_or_404(reviewed_actions(user), pk=as_id(request.GET["prevented_by"]))
        events = should_prevent(context["action"], events)
    return events, context


def listed(request: HttpRequest, user: User) -> tuple[QuerySet[Event], dict[str, Any]]:
    if "expiring" in request.GET:
        return filtered(request, user, visible_to(user, uncounted=True) & expired(Retention.current()))
    if "uncounted" in request.GET:
        return filtered(
            request, user, visible_to(user, uncounted=True).exclude(duplicate_of=None, set_aside="")
        )
    return filtered(request, user, visible_to(user))
