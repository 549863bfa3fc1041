"""The huddle's pages and the committee pack."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import units_in_scope
from pse_reporting.insights.briefings.queries import (
    board_pack,
    compose,
    huddle,
    noticeboard,
)
from pse_reporting.web.insights.briefings.forms import PackForm
from pse_reporting.web.insights.briefings.showing import show_pack
from pse_reporting.web.insights.figures import reader_of_the_pack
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
    template = "insights/briefings/board_pack.html"
    form = PackForm(reader_of_the_pack(user), request.GET)
    if not form.is_valid():
        return render(request, template, {"form": form})
    pack = board_pack(form.reader, form.period(), form.place())
    form.show_period(pack.period)
    return show_pack(request, user, compose(pack), template, {"form": form})
