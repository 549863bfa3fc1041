"""The public face of `scales`: what can be done."""

from pse_reporting.events.scales.editing import save_harm_levels, save_risk_matrix

__all__ = ["save_harm_levels", "save_risk_matrix"]
