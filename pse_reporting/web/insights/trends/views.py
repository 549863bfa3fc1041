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
from pse_reporting.events.queries import Selection
from pse_reporting.insights.trends.queries import (
    Overview,
    comparison,
    lay_out_heat_map,
    lay_out_line_chart,
    lay_out_mentions,
    lay_out_pareto_chart,
    overview,
)
from pse_reporting.web.events.filters import filter_context, page_filter
from pse_reporting.web.insights.figures import reader_for
from pse_reporting.web.insights.trends.addresses import (
    events_url,
    events_within,
    narrowed_query,
)
from pse_reporting.web.insights.trends.forms import ChartForm
from pse_reporting.web.shared.guards import needs


@needs(Permission.READ_FIGURES)
def trends(request: HttpRequest, user: User) -> HttpResponse:
    chosen = page_filter(request, reader_for(user))
    options = ChartForm(request.GET)
    context = {**filter_context(chosen), "options": options}

    if chosen.selection and options.is_valid():
        try:
            reader = reader_for(user, chosen.selection)
            figures = overview(
                reader,
                chosen.selection,
                options.charting(),
                rates=options.cleaned_data["rates"],
                axis=options.cleaned_data["by"],
            )
        except ValidationError as error:
            chosen.form.add_error(None, error)
        else:
            events = chosen.selection.events_for(reader)
            context["heading"] = _heading(chosen.selection)
            context["earlier_url"] = _earlier_url(request, chosen.selection, events, figures)
            context.update(_charts(request, events, figures, with_mentions=not reader.is_only_counting))
    return render(request, "insights/trends/trends.html", context)


def _heading(selection: Selection) -> str:
    """It names what is charted where that is short. The sentence under it says the rest."""
    heading = "Trends"
    if selection.terms:
        heading += ": " + ", ".join(str(term) for term in selection.terms)
    if len(selection.units) == 1:
        heading += f", {selection.units[0]}"
    return heading


def _earlier_url(
    request: HttpRequest, selection: Selection, events: QuerySet[Event], figures: Overview
) -> str:
    """The chart of all the events, if the usual period has left some out."""
    first_day = selection.dated_by.first_day(events)
    if first_day is None or first_day >= figures.period.since:
        return ""
    return f"?{narrowed_query(request.GET, {'since': first_day.replace(day=1)})}"


def _charts(
    request: HttpRequest, events: QuerySet[Event], figures: Overview, *, with_mentions: bool
) -> dict[str, Any]:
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
        "mentions": lay_out_mentions(events, figures, address_of) if with_mentions else [],
    }


@needs(Permission.READ_EVENTS)
def compare(request: HttpRequest, user: User) -> HttpResponse:
    group = page_filter(request, user)
    others = page_filter(request, user, prefix="other")
    context = {**filter_context(group), "others": others, "is_always_open": True}

    if group.selection and others.selection and not group.selection.is_everything:
        explanation = comparison(user, group.selection, others.selection)
        context["explanation"] = explanation
        context["scores"] = [
            (scored, events_url(request.GET, {"terms": scored.term.pk})) for scored in explanation.terms
        ]
        context["all_url"] = events_url(request.GET, {})
        context["is_always_open"] = others.needs_attention
    return render(request, "insights/trends/compare.html", context)
