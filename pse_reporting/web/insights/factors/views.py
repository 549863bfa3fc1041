"""The factor map, and a term's neighbourhood in it."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from patterns.robustness import FEWEST_RECORDS
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import visible_to
from pse_reporting.insights.factors.actions import ask_for_map, judge_edge
from pse_reporting.insights.factors.queries import (
    SeenEdge,
    edges_at,
    events_in_map,
    lay_out_neighbourhood,
    listed_edges,
)
from pse_reporting.insights.models import Edge, FactorMap
from pse_reporting.taxonomy.models import Term
from pse_reporting.web.insights.factors.forms import AxesForm, EdgeOptionsForm
from pse_reporting.web.shared.forms import pressed_verdict
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id


@needs(Permission.READ_EVENTS)
def factor_map(request: HttpRequest, user: User) -> HttpResponse:
    axes_form = AxesForm(request.POST if "source" in request.POST else None)
    if axes_form.is_valid():
        with axes_form.showing_errors():
            axes = axes_form.cleaned_data
            asked_for = ask_for_map(officer=user, source=axes["source"], target=axes["target"])
            return redirect(f"{request.path}?map={asked_for.pk}")
    elif _save_any_verdict(request, user):
        return redirect(request.get_full_path())

    maps = list(FactorMap.objects.select_related("source", "target"))
    shown_map = _chosen_map(request, maps)
    options = EdgeOptionsForm(request.GET)
    edges = _listed(user, Edge.objects.filter(map=shown_map), options)
    context = {
        "maps": maps,
        "shown_map": shown_map,
        "axes_form": axes_form,
        "edge_options": options,
        "edges": edges,
        "why_no_edges": "" if edges else _why_no_edges(user, shown_map),
    }
    return render(request, "insights/factors/factor_map.html", context)


@needs(Permission.READ_EVENTS)
def neighbourhood(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk)
    if _save_any_verdict(request, user):
        return redirect(request.get_full_path())

    options = EdgeOptionsForm(request.GET)
    edges = _listed(user, edges_at([term]), options)
    context = {
        "term": term,
        "edge_options": options,
        "edges": edges,
        "drawing": lay_out_neighbourhood(term, edges),
    }
    return render(request, "insights/factors/neighbourhood.html", context)


def _save_any_verdict(request: HttpRequest, user: User) -> bool:
    """Returns whether Confirm, Reject or Undo was pressed."""
    pressed = pressed_verdict(request)
    if pressed is None:
        return False
    edge_id, verdict = pressed
    judge_edge(officer=user, edge=get_object_or_404(Edge, pk=as_id(edge_id)), verdict=verdict)
    if verdict is False:
        messages.success(request, "Rejected. It is now among the hidden links, where that can be undone.")
    else:
        messages.success(request, "Saved.")
    return True


def _chosen_map(request: HttpRequest, maps: list[FactorMap]) -> FactorMap | None:
    """The one that the address names, or else the first."""
    chosen_id = as_id(request.GET.get("map"))
    for each in maps:
        if each.pk == chosen_id:
            return each
    return maps[0] if maps else None


def _listed(user: User, edges: QuerySet[Edge], options: EdgeOptionsForm) -> list[SeenEdge]:
    return listed_edges(user, edges, with_hidden=options.with_hidden(), ranked_by=options.ranked_by())


def _why_no_edges(user: User, shown_map: FactorMap | None) -> str:
    if shown_map is None:
        return "There is no map yet. An officer can choose two questions below."
    count = events_in_map(shown_map, visible_to(user)).count()
    if count < FEWEST_RECORDS:
        have = "has" if count == 1 else "have"
        return (
            f"Too few events to tell. {count} of yours {have} terms for both {shown_map}, "
            f"and it takes at least {FEWEST_RECORDS}."
        )
    if not shown_map.learned_on:
        return "This map is being learned. Reload in a moment."
    return f"In your {count} events, no link stands up to the checks."
