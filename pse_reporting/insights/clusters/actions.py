"""The public face of `insights.clusters`: what can be done."""

from pse_reporting.insights.clusters.decisions import dismiss_cluster, review_cluster, watch_cluster

__all__ = ["dismiss_cluster", "review_cluster", "watch_cluster"]
