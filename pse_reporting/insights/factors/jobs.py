"""The public face of `insights.factors`: its background work."""

from pse_reporting.insights.factors.map_training import update_factor_maps

__all__ = ["update_factor_maps"]
