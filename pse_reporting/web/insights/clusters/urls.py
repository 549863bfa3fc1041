"""The addresses for clusters."""

from pse_reporting.web.insights.clusters import api, views
from pse_reporting.web.shared import shows
from pse_reporting.web.shared.routes import resource, route

pages = [
    route("clusters/", views.cluster_list, shows.MANY_EVENTS, name="clusters"),
    route("clusters/<int:pk>/", views.cluster_page, shows.CLUSTER, name="cluster"),
]

calls = [
    *resource("clusters", api.ClusterViewSet, shows.MANY_EVENTS, name="cluster", item_shows=shows.CLUSTER),
]
