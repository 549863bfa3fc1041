"""The public face of `insights.clusters`: what can be read."""

from pse_reporting.insights.clusters.seen_clusters import ClusterState, SeenCluster
from pse_reporting.insights.clusters.sight import alerts_for, clusters_visible_to, past_clusters_for

__all__ = ["ClusterState", "SeenCluster", "alerts_for", "clusters_visible_to", "past_clusters_for"]
