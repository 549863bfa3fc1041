"""Charts of any filter, and comparing two groups of events."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from patterns.control import USUAL_RUN, ChartKind
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import visible_to
from pse_reporting.insights.trends.queries import Charting, comparison, overview
from pse_reporting.matching.text.queries import commonest_mentions
from pse_reporting.web.events.filters import filtered
from pse_reporting.web.insights.trends.charts import breakdown_charts, events_url, line_chart
from pse_reporting.web.insights.trends.forms import ChartForm
from pse_reporting.web.shared.guards import needs


def _is_picking(request: HttpRequest) -> bool:
    return any(name.endswith("-do") for name in request.GET)


@needs(Permission.READ_EVENTS)
def trends(request: HttpRequest, user: User) -> HttpResponse:
    (events, context), options = filtered(request, user, visible_to(user)), ChartForm(request.GET)
    context |= {"options": options, "folded": True, "is_picking": _is_picking(request)}
    if options.is_valid() and context["form"].is_valid():
        wanted, chosen = options.cleaned_data, context["form"].cleaned_data
        kind = ChartKind(wanted["chart"]) if wanted["chart"] else None
        how = Charting(kind, wanted["limits_until"], wanted["run"] or USUAL_RUN)
        try:
            shown = overview(user, events, chosen, how, rates=wanted["rates"], axis=wanted["by"])
        except ValidationError as error:
            context["form"].add_error(None, error)
            return render(request, "insights/trends/trends.html", context)
        context |= {
            "mentions": [
                (
                    name,
                    kind,
                    count,
                    round(100 * count / shown.breakdown.events, 1),
                    events_url(request.GET, shown.period.as_filter() | {"mentions": name}),
                )
                for name, kind, count in commonest_mentions(shown.period.within(events))
                if shown.breakdown.events
            ],
            "compare_url": events_url(request.GET, shown.period.as_filter(), "compare"),
            "shown": shown,
            "chosen": chosen,
            "all_url": events_url(request.GET, shown.period.as_filter()),
            "chart": line_chart(shown.trend, request.GET),
            "waits": [line_chart(trend, request.GET) for trend in (shown.triage, shown.closing)],
            "breakdown": breakdown_charts(shown.breakdown, request.GET, shown.period.as_filter()),
        }
    return render(request, "insights/trends/trends.html", context)


@needs(Permission.READ_EVENTS)
def compare(request: HttpRequest, user: User) -> HttpResponse:
    group, context = filtered(request, user, visible_to(user))
    others, against = filtered(request, user, visible_to(user), prefix="other")
    context |= {"against": against["form"], "options": against["form"], "is_picking": _is_picking(request)}
    filters = [form.cleaned_data for form in (context["form"], against["form"]) if form.is_valid()]
    if len(filters) == 2 and any(filters[0].values()):
        context["explanation"] = explanation = comparison(group, others, *filters)
        context["scores"] = [
            (each, events_url(request.GET, {"terms": each.term.pk})) for each in explanation.terms
        ]
        context["all_url"], context["folded"] = events_url(request.GET, {}), True
    return render(request, "insights/trends/compare.html", context | {"is_narrowed": True})
