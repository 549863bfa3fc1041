"""The huddle page and the board pack."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import units_in_scope
from pse_reporting.insights.briefings.queries import STEP, board_pack, huddle, noticeboard
from pse_reporting.web.insights.briefings.forms import PeriodForm
from pse_reporting.web.insights.trends.charts import breakdown_charts, line_chart
from pse_reporting.web.shared.fields import units_by_site
from pse_reporting.web.shared.guards import needs


@needs(Permission.SIGNED_IN)
def choose_unit(request: HttpRequest, user: User) -> HttpResponse:
    units = Unit.objects.filter(is_open=True).select_related("site")
    return render(request, "insights/briefings/choose_unit.html", {"sites": units_by_site(units)})


@needs(Permission.SIGNED_IN)
def huddle_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    unit = get_object_or_404(Unit, pk=pk)
    context = {"unit": unit, "is_theirs": unit in units_in_scope(user), "today": today(), "step": STEP}
    if context["is_theirs"] and "staff" not in request.GET:
        return render(request, "insights/briefings/huddle.html", context | {"shown": huddle(user, unit)})
    return render(request, "insights/briefings/noticeboard.html", context | {"shown": noticeboard(unit)})


@needs(Permission.REVIEW)
def board_page(request: HttpRequest, user: User) -> HttpResponse:
    form = PeriodForm(request.GET)
    if not form.is_valid():
        return render(request, "insights/briefings/board_pack.html", {"form": form})
    pack = board_pack(user, form.period(user))
    context = {
        "form": PeriodForm(initial=vars(pack.period)),
        "pack": pack,
        "charts": [
            ("All events", line_chart(pack.trend)),
            ("Moderate harm or worse", line_chart(pack.serious_trend, QueryDict("least_harm=moderate"))),
            ("Time to close", line_chart(pack.closing)),
        ],
        "breakdown": breakdown_charts(pack.breakdown, None, pack.period.as_filter()),
        "today": today(),
    }
    return render(request, "insights/briefings/board_pack.html", context)
