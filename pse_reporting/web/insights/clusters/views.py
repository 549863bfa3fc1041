"""Emerging clusters."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.insights.clusters.actions import dismiss_cluster, review_cluster, watch_cluster
from pse_reporting.insights.clusters.queries import SeenCluster, alerts_for, clusters_visible_to
from pse_reporting.insights.models import Cluster
from pse_reporting.web.insights.trends.charts import events_url, line_chart
from pse_reporting.web.shared.guards import needs


@needs(Permission.REVIEW)
def cluster_list(request: HttpRequest, user: User) -> HttpResponse:
    alerts = alerts_for(user)
    shown = clusters_visible_to(user).exclude(pk__in=alerts) if "past" in request.GET else alerts
    page = Paginator(shown, 10).get_page(request.GET.get("page"))
    return render(
        request,
        "insights/clusters/clusters.html",
        {"page": page, "rows": [SeenCluster(user, c) for c in page]},
    )


@needs(Permission.REVIEW)
def cluster_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    cluster = get_object_or_404(clusters_visible_to(user), pk=pk)
    match request.POST.get("do"):
        case "review":
            return redirect("review", review_cluster(officer=user, cluster=cluster).pk)
        case "watch":
            watch_cluster(officer=user, cluster=cluster)
            messages.success(request, "You will be told when it grows.")
            return redirect("cluster", pk)
        case "dismiss":
            return _dismiss(request, user, cluster)
    seen = SeenCluster(user, cluster)
    context = {
        "seen": seen,
        "chart": line_chart(seen.trend),
        "explanation": seen.explanation,
        "scores": [(each, "") for each in seen.explanation.terms],
        "all_url": events_url(None, {"cluster": pk}),
        "today": today(),
    }
    return render(request, "insights/clusters/cluster.html", context)


def _dismiss(request: HttpRequest, user: User, cluster: Cluster) -> HttpResponse:
    try:
        state = dismiss_cluster(officer=user, cluster=cluster)
    except NothingChangedError as error:
        messages.error(request, error.messages[0])
        return redirect("cluster", cluster.pk)
    if state == "reviewed":
        messages.success(request, "It is off your list, and its review stands.")
    else:
        messages.success(
            request, "Dismissed. It returns only if later events are beyond chance by themselves."
        )
    return redirect("clusters")
