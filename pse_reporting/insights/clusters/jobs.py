"""The public face of `insights.clusters`: its background work."""

from pse_reporting.insights.clusters.detecting import update_clusters

__all__ = ["update_clusters"]
