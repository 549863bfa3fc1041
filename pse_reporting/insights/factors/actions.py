"""The public face of `insights.factors`: what can be done."""

from pse_reporting.insights.factors.decisions import ask_for_map, judge_edge

__all__ = ["ask_for_map", "judge_edge"]
