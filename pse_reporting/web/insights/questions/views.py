"""The answer to a question, and taking up a recommendation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from patterns.questions import Asks
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import newest_first, units_in_scope, visible_to, with_details
from pse_reporting.insights.questions.queries import goes_with, tried_for
from pse_reporting.web.events.filters import filtered
from pse_reporting.web.insights.trends.charts import events_url
from pse_reporting.web.shared.guards import needs

_ASKS = {
    Asks.GOES_WITH: "What goes with these events",
    Asks.TRIED: "What has been tried",
    Asks.EVENTS: "Which events there are",
}


@needs(Permission.READ_EVENTS)
def answer(request: HttpRequest, user: User) -> HttpResponse:
    events, context = filtered(request, user, visible_to(user))
    asks, chosen = request.GET.get("asks", Asks.GOES_WITH), context["form"].cleaned_data
    terms, narrowed = list(chosen.get("terms") or []), request.GET.copy()
    for name in ("asks", "asked", "unused"):
        narrowed.pop(name, None)
    is_foreign = chosen.get("unit") and chosen["unit"] not in units_in_scope(user)
    context |= {
        "is_answered": not is_foreign and (context["is_narrowed"] or not request.GET.get("unused")),
        "is_foreign": is_foreign,
        "asks": asks,
        "choices": _ASKS.items(),
        "chosen": chosen,
        "count": events.count(),
        "events": newest_first(with_details(events))[:10],
        "within": events_url(narrowed, {}).partition("?")[2],
        "edges": goes_with(events, terms) if asks == Asks.GOES_WITH else [],
        "recommendations": tried_for(user, events, terms) if asks == Asks.TRIED else [],
        "today": today(),
    }
    return render(request, "insights/questions/answer.html", context)
