"""The answer to a question, beside a form that corrects how it was parsed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from patterns.questions import Asks
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import newest_first, units_in_scope, visible_to, with_details
from pse_reporting.insights.questions.queries import answer_question
from pse_reporting.web.events.filters import filtered
from pse_reporting.web.insights.trends.addresses import narrowed_query
from pse_reporting.web.shared.guards import needs

_NEWEST_EVENTS_LISTED = 10
_QUESTION_CHOICES = [
    (Asks.GOES_WITH, "What goes with these events"),
    (Asks.TRIED, "What has been tried"),
    (Asks.EVENTS, "Which events there are"),
]


@needs(Permission.READ_EVENTS)
def answer(request: HttpRequest, user: User) -> HttpResponse:
    events, context = filtered(request, user, visible_to(user))
    chosen = context["form"].cleaned_data
    asks = request.GET.get("asks", Asks.GOES_WITH)
    found = answer_question(user, asks, events, list(chosen.get("terms") or []))

    # In either of these cases, a count would look like the answer to what was asked, and not be.
    units_out_of_sight = [unit for unit in chosen.get("unit", ()) if unit not in units_in_scope(user)]
    is_unit_out_of_sight = bool(units_out_of_sight)
    is_nothing_understood = bool(request.GET.get("unused")) and not context["is_narrowed"]

    context.update(
        asks=asks,
        question_choices=_QUESTION_CHOICES,
        chosen={**chosen, "unit": ", ".join(map(str, units_out_of_sight))},
        is_unit_out_of_sight=is_unit_out_of_sight,
        is_answered=not is_unit_out_of_sight and not is_nothing_understood,
        edges=found.edges,
        recommendations=found.recommendations,
        asked_count=events.count(),
        asked_query=_filter_query(request),
        events=newest_first(with_details(events))[:_NEWEST_EVENTS_LISTED],
        today=today(),
    )
    return render(request, "insights/questions/answer.html", context)


def _filter_query(request: HttpRequest) -> str:
    """The part of the query string that chooses the events."""
    query = request.GET.copy()
    for name in ("asks", "asked", "unused"):
        query.pop(name, None)
    return narrowed_query(query, {})
