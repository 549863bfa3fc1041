"""The public face of `insights.trends`: what can be done."""

from pse_reporting.insights.trends.bed_days import save_bed_days

__all__ = ["save_bed_days"]
