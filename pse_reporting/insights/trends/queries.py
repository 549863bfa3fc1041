"""The public face of `insights.trends`: what can be read."""

from pse_reporting.insights.trends.bed_days import units_counted_by
from pse_reporting.insights.trends.breakdowns import Breakdown
from pse_reporting.insights.trends.control_limits import Charting, Trend
from pse_reporting.insights.trends.overview import Chosen, comparison, overview

__all__ = ["Breakdown", "Charting", "Chosen", "Trend", "comparison", "overview", "units_counted_by"]
