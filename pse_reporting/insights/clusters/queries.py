"""The public face of `insights.clusters`: what can be read."""

from pse_reporting.insights.clusters.seen_clusters import SeenCluster, alerts_for, clusters_visible_to

__all__ = ["SeenCluster", "alerts_for", "clusters_visible_to"]
