"""Charts of any filter, and comparing two groups of events."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import visible_to
from pse_reporting.insights.trends.queries import (
    Overview,
    comparison,
    lay_out_heat_map,
    lay_out_line_chart,
    lay_out_mentions,
    lay_out_pareto_chart,
    overview,
)
from pse_reporting.web.events.filters import filtered
from pse_reporting.web.insights.trends.addresses import (
    events_url,
    events_within,
    is_picker_button,
    narrowed_query,
)
from pse_reporting.web.insights.trends.forms import ChartForm
from pse_reporting.web.shared.guards import needs


@needs(Permission.READ_EVENTS)
def trends(request: HttpRequest, user: User) -> HttpResponse:
    events, context = filtered(request, user, visible_to(user))
    filter_form = context["form"]
    options = ChartForm(request.GET)
    context["options"] = options
    context["folded"] = True
    context["is_picking"] = _is_picking(request)

    if options.is_valid() and filter_form.is_valid():
        try:
            figures = overview(
                user,
                events,
                filter_form.cleaned_data,
                options.charting(),
                rates=options.cleaned_data["rates"],
                axis=options.cleaned_data["by"],
            )
        except ValidationError as error:
            filter_form.add_error(None, error)
        else:
            context["chosen"] = filter_form.cleaned_data
            context["heading"] = _heading(filter_form.cleaned_data)
            context.update(_charts(request, events, figures))
    return render(request, "insights/trends/trends.html", context)


def _heading(chosen: dict[str, Any]) -> str:
    heading = "Trends"
    if chosen["terms"]:
        heading += ": " + ", ".join(str(term) for term in chosen["terms"])
    if chosen["unit"]:
        heading += f", {chosen['unit']}"
    return heading


def _charts(request: HttpRequest, events: QuerySet[Event], figures: Overview) -> dict[str, Any]:
    address_of = events_within(request.GET)
    in_period = figures.period.as_filter()
    return {
        "overview": figures,
        "all_url": address_of(in_period),
        "compare_url": f"{reverse('compare')}?{narrowed_query(request.GET, in_period)}",
        "chart": lay_out_line_chart(figures.trend, address_of),
        "wait_charts": [
            lay_out_line_chart(figures.triage, address_of),
            lay_out_line_chart(figures.closing, address_of),
        ],
        "pareto": lay_out_pareto_chart(figures.breakdown, figures.period, address_of),
        "heat_map": lay_out_heat_map(figures.breakdown, figures.period, address_of),
        "mentions": lay_out_mentions(events, figures, address_of),
    }


@needs(Permission.READ_EVENTS)
def compare(request: HttpRequest, user: User) -> HttpResponse:
    group, context = filtered(request, user, visible_to(user))
    others, others_context = filtered(request, user, visible_to(user), prefix="other")
    group_form = context["form"]
    others_form = others_context["form"]
    context["options"] = others_form
    context["is_narrowed"] = True
    context["is_picking"] = _is_picking(request)

    is_group_chosen = group_form.is_valid() and any(group_form.cleaned_data.values())
    if is_group_chosen and others_form.is_valid():
        explanation = comparison(group, others, group_form.cleaned_data, others_form.cleaned_data)
        context["explanation"] = explanation
        context["scores"] = [
            (scored, events_url(request.GET, {"terms": scored.term.pk})) for scored in explanation.terms
        ]
        context["all_url"] = events_url(request.GET, {})
        context["folded"] = True
    return render(request, "insights/trends/compare.html", context)


def _is_picking(request: HttpRequest) -> bool:
    return any(is_picker_button(name) for name in request.GET)
