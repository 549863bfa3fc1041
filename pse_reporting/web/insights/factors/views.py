"""The factor map, and a term's neighbourhood in it."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from patterns.robustness import FEWEST_RECORDS
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import visible_to
from pse_reporting.insights.factors.actions import ask_for_map, judge_edge
from pse_reporting.insights.factors.queries import SeenEdge, edges_at, events_of, seen_edges, without_broader
from pse_reporting.insights.models import Edge, FactorMap
from pse_reporting.taxonomy.models import Term
from pse_reporting.web.insights.factors.forms import AxesForm, ViewForm
from pse_reporting.web.shared.forms import pressed_verdict
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id

_MOST_LISTED, _MOST_DRAWN, _ROW = 100, 10, 44


def _listing(
    request: HttpRequest, user: User, edges: QuerySet[Edge]
) -> tuple[list[SeenEdge], dict[str, Any]]:
    view = ViewForm(request.GET)
    chosen = view.cleaned_data if view.is_valid() else {}
    model = chosen.get("model") or "noisy_or"
    seen = seen_edges(visible_to(user), edges, hidden=bool(chosen.get("hidden")), model=model)
    return seen, {"view": view, "model": model}


def _judged(request: HttpRequest, user: User) -> bool:
    if pressed := pressed_verdict(request):
        judge_edge(officer=user, edge=get_object_or_404(Edge, pk=as_id(pressed[0])), verdict=pressed[1])
        messages.success(
            request,
            "Rejected. It is now among the hidden links, where that can be undone."
            if pressed[1] is False
            else "Saved.",
        )
    return bool(pressed)


@needs(Permission.READ_EVENTS)
def factor_map(request: HttpRequest, user: User) -> HttpResponse:
    form = AxesForm(request.POST if "source" in request.POST else None)
    if form.is_valid():
        with form.showing_errors():
            return redirect(f"{request.path}?map={ask_for_map(officer=user, **form.cleaned_data).pk}")
    elif _judged(request, user):
        return redirect(request.get_full_path())
    maps = list(FactorMap.objects.select_related("source", "target"))
    shown = next((each for each in maps if each.pk == as_id(request.GET.get("map"))), next(iter(maps), None))
    seen, context = _listing(request, user, Edge.objects.filter(map=shown))
    context |= {
        "maps": maps,
        "shown": shown,
        "axes": form,
        "edges": without_broader(seen)[:_MOST_LISTED],
        "events": events_of(shown, visible_to(user)).count() if shown else 0,
        "fewest": FEWEST_RECORDS,
    }
    return render(request, "insights/factors/factor_map.html", context)


@needs(Permission.READ_EVENTS)
def neighbourhood(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk)
    if _judged(request, user):
        return redirect(request.get_full_path())
    seen, context = _listing(request, user, edges_at([term]))
    seen = without_broader(seen)[:_MOST_LISTED]
    drawn = [
        {
            "seen": each,
            "other": each.edge.source if each.edge.target.axis_id == term.axis_id else each.edge.target,
            "y": _ROW * n + _ROW // 2,
            "width": round(1.5 + 8 * each.edge.noisy_or, 1),
        }
        for n, each in enumerate(seen[:_MOST_DRAWN])
    ]
    height = _ROW * max(len(drawn), 2)
    context |= {"term": term, "edges": seen, "drawn": drawn, "height": height, "middle": height // 2}
    return render(request, "insights/factors/neighbourhood.html", context)
