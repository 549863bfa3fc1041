"""The public face of `insights.trends`: what can be read."""

from pse_reporting.insights.trends.answer_counts import AnswerChart, answer_charts
from pse_reporting.insights.trends.bed_days import units_counted_by
from pse_reporting.insights.trends.comparing import comparison
from pse_reporting.insights.trends.control_limits import Charting
from pse_reporting.insights.trends.layout import (
    AddressOf,
    ShadedRow,
    lay_out_heat_map,
    lay_out_line_chart,
    lay_out_mentions,
    lay_out_pareto_chart,
)
from pse_reporting.insights.trends.overview import Overview, overview
from pse_reporting.insights.trends.rate_units import units_covered

__all__ = [
    "AddressOf",
    "AnswerChart",
    "Charting",
    "Overview",
    "ShadedRow",
    "answer_charts",
    "comparison",
    "lay_out_heat_map",
    "lay_out_line_chart",
    "lay_out_mentions",
    "lay_out_pareto_chart",
    "overview",
    "units_counted_by",
    "units_covered",
]
