"""The list of emerging clusters, and the page of one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.insights.clusters.actions import dismiss_cluster, review_cluster, watch_cluster
from pse_reporting.insights.clusters.queries import (
    ClusterState,
    SeenCluster,
    alerts_for,
    clusters_visible_to,
    past_clusters_for,
)
from pse_reporting.insights.models import Cluster
from pse_reporting.insights.trends.queries import lay_out_line_chart
from pse_reporting.web.insights.trends.addresses import events_within
from pse_reporting.web.shared.guards import needs

_CLUSTERS_A_PAGE = 10


@needs(Permission.REVIEW)
def cluster_list(request: HttpRequest, user: User) -> HttpResponse:
    is_past = "past" in request.GET
    clusters = past_clusters_for(user) if is_past else alerts_for(user)
    page = Paginator(clusters, _CLUSTERS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "is_past": is_past,
        "page": page,
        "clusters": SeenCluster.each_of(user, page),
    }
    return render(request, "insights/clusters/clusters.html", context)


@needs(Permission.REVIEW)
def cluster_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    cluster = get_object_or_404(clusters_visible_to(user), pk=pk)
    match request.POST.get("do"):
        case "review":
            review = review_cluster(officer=user, cluster=cluster)
            return redirect("review", review.pk)
        case "watch":
            watch_cluster(officer=user, cluster=cluster)
            messages.success(request, "You will be told when it grows.")
            return redirect("cluster", pk)
        case "dismiss":
            return _dismiss(request, user, cluster)

    seen = SeenCluster(user, cluster)
    address_of = events_within()
    context = {
        "seen": seen,
        "chart": lay_out_line_chart(seen.trend, address_of),
        "explanation": seen.explanation,
        # No filter lists only the events of the rise, so these counts have no address.
        "scores": [(scored, None) for scored in seen.explanation.terms],
        "all_url": address_of({"cluster": pk}),
        "today": today(),
    }
    return render(request, "insights/clusters/cluster.html", context)


def _dismiss(request: HttpRequest, user: User, cluster: Cluster) -> HttpResponse:
    try:
        state = dismiss_cluster(officer=user, cluster=cluster)
    except NothingChangedError as error:
        messages.error(request, error.messages[0])
        return redirect("cluster", cluster.pk)
    if state == ClusterState.REVIEWED:
        message = "It is off your list, and its review stands."
    else:
        message = "Dismissed. It returns only if later events are beyond chance by themselves."
    messages.success(request, message)
    return redirect("clusters")
