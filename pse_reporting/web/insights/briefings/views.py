"""The huddle's pages and the board pack."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Harm
from pse_reporting.events.queries import units_in_scope
from pse_reporting.insights.briefings.queries import (
    EVERY_EVENT,
    SERIOUS_HARM,
    board_pack,
    huddle,
    noticeboard,
)
from pse_reporting.insights.trends.queries import lay_out_line_chart, lay_out_pareto_chart
from pse_reporting.web.insights.briefings.forms import PeriodForm
from pse_reporting.web.insights.figures import reader_of_the_pack
from pse_reporting.web.insights.trends.addresses import events_within
from pse_reporting.web.shared.fields import units_by_site
from pse_reporting.web.shared.guards import needs


@needs(Permission.SIGNED_IN)
def choose_unit(request: HttpRequest, user: User) -> HttpResponse:
    units = Unit.objects.filter(is_open=True).select_related("site")
    return render(request, "insights/briefings/choose_unit.html", {"sites": units_by_site(units)})


@needs(Permission.SIGNED_IN)
def huddle_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    """Those who see the unit's events get the huddle, unless they ask for the version for all staff."""
    unit = get_object_or_404(Unit, pk=pk)
    sees_its_events = unit in units_in_scope(user)
    context = {"unit": unit, "sees_its_events": sees_its_events, "today": today()}
    if sees_its_events and "staff" not in request.GET:
        context["briefing"] = huddle(user, unit)
        return render(request, "insights/briefings/huddle.html", context)
    context["briefing"] = noticeboard(unit)
    return render(request, "insights/briefings/noticeboard.html", context)


@needs(Permission.READ_BOARD_PACK)
def board_page(request: HttpRequest, user: User) -> HttpResponse:
    form = PeriodForm(request.GET)
    if not form.is_valid():
        return render(request, "insights/briefings/board_pack.html", {"form": form})

    reader = reader_of_the_pack(user)
    pack = board_pack(reader, form.period(reader))
    among_all = events_within()
    among_serious = events_within(QueryDict(SERIOUS_HARM.query_string()))
    charted = EVERY_EVENT.between(pack.charted.since, pack.charted.until)
    charted_serious = SERIOUS_HARM.between(pack.charted.since, pack.charted.until)
    context = {
        "form": PeriodForm(initial={"since": pack.period.since, "until": pack.period.until}),
        "pack": pack,
        "is_for_an_executive": reader.is_only_counting,
        "charts": [
            ("All events", charted, lay_out_line_chart(pack.trend, among_all)),
            (
                f"{Harm.MODERATE.label} or worse",
                charted_serious,
                lay_out_line_chart(pack.serious_trend, among_serious),
            ),
            ("Time to close", charted, lay_out_line_chart(pack.closing, among_all)),
        ],
        "pareto": lay_out_pareto_chart(pack.breakdown, pack.period, among_all),
        "today": today(),
    }
    return render(request, "insights/briefings/board_pack.html", context)
